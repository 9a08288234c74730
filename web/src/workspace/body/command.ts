import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { collect, oneOf } from '../../cli/choices.ts';
import { type CommandDefinition, type Inspection, modelInspection } from '../../cli/definition.ts';
import { parsePercent } from '../../cli/numbers.ts';
import { checkOutputs, type Output, writeOutputs } from '../../cli/outputs.ts';
import { progress } from '../../cli/progress.ts';
import {
  checkPng,
  describeCheck,
  type Export,
  type Fit,
  type Method,
  type SplitBy,
  summarise,
  type TexelRule,
} from '../../generated/body-jobs.js';
import type { Problem } from '../../generated/files.js';
import { onDisk } from '../../jobs/disk.ts';
import { openAs, openRead, type ReadFile } from '../../jobs/opening.ts';
import { isPng } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';
import { judge, printReport, type ReportOptions } from './command-report.ts';
import { importMasks, runner } from './jobs.ts';
import { arrange, autoUnlessImported, describeCharacter } from './masking.ts';
import type { Layer, OutfitOptions } from './outfit.ts';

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

export const command: CommandDefinition = { runner, define, inspect };

function define(program: Command): Command {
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
    .option(
      '--picture <file>',
      'check, and write a PNG of the largest change at rest, before and after',
      parseImagePath,
    )
    .option('--swappable', 'keep every garment, and split the meshes by which garments hide them')
    .option('--save-masks <file>', 'also write the masks as JSON')
    .option('--textures <folder>', 'also write the masks as PNGs')
    .addOption(oneOf('--texture-rule <rule>', 'how the PNGs will be read', ['all', 'any', 'centroid']).default('all'))
    .option('--texture-size <texels>', 'the side of each PNG', parseSize, 2048)
    .action(mask);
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

function parseImagePath(path: string): string {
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

async function mask(file: string, options: Options, invocation: Command): Promise<void> {
  const { output, saveMasks, textures, picture, garment = [], clips = [], masks = [] } = options;
  await checkOutputs([output, saveMasks, picture], [file, ...garment, ...clips, ...masks]);
  runner.keepsAssets = true;
  const opened = await openAs(runner, onDisk(file), undefined, progress);
  const model = opened.sources.model.path;
  if (/\.vrm$/i.test(output) && !/\.vrm$/i.test(model)) throw new Error(`${model} is not a VRM. Write a .glb.`);
  const arranged = await arrange(
    opened,
    { ...options, garments: garment.map(onDisk), clips: clips.map(onDisk) },
    progress,
  );
  let { parcel } = arranged;

  const problems: Problem[] = [];
  for (const path of masks) {
    const imported = await importMasks(parcel, { type: 'importMasks', paths: [] }, await maskFiles(path));
    parcel = imported.parcel;
    problems.push(...imported.problems);
  }
  const mayCompute = masks.length === 0 || options.method !== undefined;
  if (mayCompute) {
    const masked = await autoUnlessImported(parcel, options.method, progress);
    parcel = masked.parcel;
    problems.push(...masked.notices);
  }
  const description = await describeCharacter(parcel);
  const wantsCheck = options.check || picture || invocation.getOptionValueSource('maxChange') === 'cli';
  const checked = wantsCheck ? await runner.run(parcel, { type: 'check' }, progress) : undefined;
  const findings = checked && (await runner.use(checked, describeCheck));
  if (findings) problems.push(...judge(findings, options.maxChange));

  const kind: Export = { type: options.swappable ? 'swappable' : 'culled' };
  const files: Output[] = [[output, (await runner.export(parcel, kind, progress, arranged.sources)).blob]];
  if (saveMasks) files.push([saveMasks, (await runner.export(parcel, { type: 'maskJson' }, progress)).blob]);
  const png = picture && checked ? await runner.use(checked, checkPng) : undefined;
  if (picture && png) files.push([picture, new Blob([png])]);
  let images: object[] | undefined;
  if (textures !== undefined) {
    const { textureRule: rule, textureSize: side } = options;
    const { report } = await runner.export(parcel, { type: 'maskTextures', rule, side }, progress);
    for (const { file } of report.textures) files.push([join(textures, file.path), new Blob([file.bytes])]);
    problems.push(...report.problems);
    images = report.textures.map(({ file, hidden, left }) => ({ file: file.path, hidden, left }));
  }
  await writeOutputs(files, textures);
  const method = mayCompute && !description.imported ? description.auto.method : null;
  const fields = { output, method, textures: images, picture: picture && (png ? picture : null) };
  printReport(description, findings, problems, fields, options);
}

async function inspect(file: ReadFile): Promise<Inspection> {
  const { parcel } = await openRead(runner, file, undefined, progress);
  return modelInspection(await runner.use(parcel, summarise));
}
