import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { Fit, Method, SplitBy } from '../generated/engine.js';
import { onDisk } from '../jobs/disk.ts';
import { exportCulled, exportSwappable, openAs, type Problem } from '../jobs/files.ts';
import { Fitting } from '../jobs/fitting.ts';
import {
  encodePng,
  exportMaskJson,
  exportMaskTextures,
  importMasks,
  type TexelRule,
  textureReport,
} from '../jobs/masks.ts';
import type { Layer, OutfitOptions } from '../jobs/outfit.ts';
import { isPng } from '../jobs/paths.ts';
import { startFiles } from '../jobs/start.ts';
import type { Source } from '../jobs/types.ts';
import { judge, type ReportOptions, report } from './mask-report.ts';
import { parsePercent } from './numbers.ts';
import { checkOutputs, type Output, writeOutputs } from './outputs.ts';
import { progress } from './progress.ts';
import { oneOf } from './reading.ts';

interface Options extends ReportOptions, OutfitOptions {
  method?: Method;
  garment?: string[];
  clips?: string[];
  split?: [name: string, by: SplitBy][];
  vary?: string[];
  masks?: string[];
  check?: boolean;
  maxChange: number;
  picture?: string;
  saveMasks?: string;
  textures?: string;
  textureRule: TexelRule;
  textureSize: number;
}

export function defineMask(program: Command): Command {
  return program
    .command('mask')
    .description("remove the triangles that a character's clothes cover")
    .argument('<file>', 'a .glb, .gltf, .vrm, .fbx or .obj file, or a .cullery project with its settings and brushwork')
    .requiredOption('-o, --output <file>', 'the .glb or .vrm file to write', parseOutput)
    .option('--garment <file>', 'add a garment from a file of its own; may be repeated', collect(String))
    .option('--clips <file>', 'add animation from an .fbx, .glb or .vrma; may be repeated', collect(String))
    .option('--split <name=by>', 'split a mesh by material or by piece; may be repeated', collect(parseSplit))
    .option('--body <name>', 'a mesh that is skin; may be repeated (default: guessed)', collect(String))
    .option('--layer <name=number>', 'a garment and its layer, 0 to 10; may be repeated', collect(parseLayer))
    .option('--fit <name=fit>', 'say that a garment is finished or clipping; may be repeated', collect(parseFit))
    .addOption(oneOf('--method <method>', 'how cover is found (default: poses)', ['poses', 'probes']))
    .option('--vary <morph>', 'make the masks hold through the range of a morph; may be repeated', collect(String))
    .option(
      '--masks <file>',
      'apply a .json, .png, .zip or folder of masks, and run no method unless one is named',
      collect(String),
    )
    .option('--check', 'list what changed at rest, and the holes and the poke-through that are left')
    .option('--max-change <percent>', 'fail the check if more of the rest pose than this changed', parsePercent, 0.05)
    .option('--picture <file>', 'check, and write a PNG of the largest change at rest, before and after', parsePicture)
    .option('--swappable', 'keep every garment, and split the meshes by which garments hide them')
    .option('--save-masks <file>', 'also write the masks as JSON')
    .option('--textures <folder>', 'also write the masks as PNGs')
    .addOption(oneOf('--texture-rule <rule>', 'how the PNGs will be read', ['all', 'any', 'centroid']).default('all'))
    .option('--texture-size <texels>', 'the side of each PNG', parseSize, 2048)
    .action(mask);
}

function collect<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function parseLayer(text: string): Layer {
  const [, name, layer] = text.match(/^(.+?)\s*=\s*(\d|10)$/) ?? [];
  if (!layer) throw new InvalidArgumentError('Write it as Jacket=3, with a layer from 0 to 10.');
  return [name, Number(layer)];
}

/** Parses `NAME=CHOICE`. */
function choiceFor<Choice extends string>(choices: Choice[]): (text: string) => [string, Choice] {
  return (text) => {
    const [, name, word] = text.match(/^(.+?)\s*=\s*(\w+)$/) ?? [];
    const choice = choices.find((each) => each === word?.toLowerCase());
    if (!choice) throw new InvalidArgumentError(`Write it as ${choices.map((each) => `NAME=${each}`).join(' or ')}.`);
    return [name, choice];
  };
}

const parseFit = choiceFor<Fit>(['finished', 'clipping', 'auto']);
const parseSplit = choiceFor<SplitBy>(['material', 'piece']);

function parsePicture(path: string): string {
  if (!/\.png$/i.test(path)) throw new InvalidArgumentError('Its name must end in .png.');
  return path;
}

function parseOutput(path: string): string {
  if (!/\.(glb|vrm)$/i.test(path)) throw new InvalidArgumentError('Its name must end in .glb or .vrm.');
  return path;
}

function parseSize(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 16 || Number(text) > 8192)
    throw new InvalidArgumentError('It is from 16 to 8192.');
  return Number(text);
}

/** A file, or the PNGs in a folder. */
async function maskFiles(path: string): Promise<Source[]> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const paths = isFolder ? (await readdir(path)).filter(isPng).map((name) => join(path, name)) : [path];
  if (paths.length === 0) throw new Error(`${path} has no PNG in it.`);
  return Promise.all(paths.map(async (each) => ({ path: each, blob: await onDisk(each).read() })));
}

async function mask(file: string, options: Options, command: Command): Promise<void> {
  const { output, saveMasks, textures, picture, garment = [], clips = [], masks = [] } = options;
  await checkOutputs([output, saveMasks, picture], [file, ...garment, ...clips, ...masks]);
  await startFiles();
  const fitting = await Fitting.of(await openAs('body', onDisk(file), progress));
  const {
    editor,
    state: { model },
  } = fitting;
  if (/\.vrm$/i.test(output) && !/\.vrm$/i.test(model)) throw new Error(`${model} is not a VRM. Write a .glb.`);
  await fitting.arrange({ ...options, garments: garment.map(onDisk), clips: clips.map(onDisk) }, progress);

  const problems: Problem[] = [];
  for (const path of masks) {
    const imported = await importMasks(editor.snapshot(), await maskFiles(path));
    editor.importMasks(imported.masks);
    problems.push(...imported.problems);
  }
  const mayCompute = masks.length === 0 || options.method !== undefined;
  if (mayCompute) problems.push(...(await fitting.autoUnlessImported(options.method, progress)));
  const computes = mayCompute && !fitting.state.body.imported;
  const document = editor.snapshot();
  if (options.check || picture || command.getOptionValueSource('maxChange') === 'cli') await fitting.check(progress);
  const { findings } = fitting.state.body;
  if (findings) problems.push(...judge(findings, options.maxChange));

  const exporter = options.swappable ? exportSwappable : exportCulled;
  const files: Output[] = [[output, await exporter(document, fitting.sources)]];
  if (saveMasks) files.push([saveMasks, await exportMaskJson(document)]);
  if (picture && findings?.picture)
    files.push([picture, new Blob([encodePng(...findings.picture, editor.checkPicture())])]);
  let images: object[] | undefined;
  if (textures !== undefined) {
    const written = exportMaskTextures(document, options.textureRule, options.textureSize);
    for (const { file } of written.textures) files.push([join(textures, file.path), new Blob([file.bytes])]);
    problems.push(...written.problems);
    images = textureReport(written);
  }
  await writeOutputs(files, textures);
  const { state } = fitting;
  report(
    state,
    problems,
    {
      output,
      method: computes ? state.body.auto.method : null,
      textures: images,
      picture: picture && (findings?.picture ? picture : null),
    },
    options,
  );
}
