import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { FindingsState, Method } from '../generated/engine.js';
import { removedFrom, totals, type WithBody } from '../jobs/body-state.ts';
import { onDisk } from '../jobs/disk.ts';
import { exportCulled, exportSwappable, openAs, type Problem } from '../jobs/files.ts';
import { Fitting } from '../jobs/fitting.ts';
import { exportMaskJson, exportMaskTextures, importMasks, type TexelRule, textureReport } from '../jobs/masks.ts';
import type { Layer, OutfitOptions } from '../jobs/outfit.ts';
import { startFiles } from '../jobs/start.ts';
import { count } from '../jobs/words.ts';
import { isSameFile, replaceFiles } from './disk.ts';
import { type OutputOptions, print } from './output.ts';
import { progress } from './progress.ts';
import { oneOf } from './reading.ts';

interface Options extends OutputOptions, OutfitOptions {
  output: string;
  method?: Method;
  garment?: string[];
  vary?: string[];
  masks?: string[];
  check?: boolean;
  swappable?: boolean;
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
    .option('--body <name>', 'a mesh that is skin; may be repeated (default: guessed)', collect(String))
    .option('--layer <name=number>', 'a garment and its layer, 0 to 10; may be repeated', collect(parseLayer))
    .addOption(oneOf('--method <method>', 'how cover is found (default: poses)', ['poses', 'probes']))
    .option('--vary <morph>', 'make the masks hold through the range of a morph; may be repeated', collect(String))
    .option('--masks <file>', 'apply a .json or .png of masks, and run no method unless one is named', collect(String))
    .option('--check', 'list the holes and the poke-through that are left')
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

function parseOutput(path: string): string {
  if (!/\.(glb|vrm)$/i.test(path)) throw new InvalidArgumentError('Its name must end in .glb or .vrm.');
  return path;
}

function parseSize(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 16 || Number(text) > 8192)
    throw new InvalidArgumentError('It is from 16 to 8192.');
  return Number(text);
}

async function mask(file: string, options: Options): Promise<void> {
  const { output, saveMasks, textures, garment = [], masks = [] } = options;
  for (const input of [file, ...garment]) {
    for (const written of saveMasks ? [output, saveMasks] : [output]) {
      if (await isSameFile(input, written)) throw new Error(`${input} would be overwritten. Write to another name.`);
    }
  }
  await startFiles();
  const fitting = await Fitting.of(await openAs('body', onDisk(file), progress));
  const {
    editor,
    state: { model },
  } = fitting;
  if (/\.vrm$/i.test(output) && !/\.vrm$/i.test(model)) throw new Error(`${model} is not a VRM. Write a .glb.`);
  await fitting.arrange({ ...options, garments: garment.map(onDisk) }, progress);

  const problems: Problem[] = [];
  for (const path of masks) {
    const imported = await importMasks(editor.snapshot(), [{ path, blob: await onDisk(path).read() }]);
    editor.importMasks(imported.masks);
    problems.push(...imported.problems);
  }
  const computes = masks.length === 0 || options.method !== undefined;
  if (computes) await fitting.auto(progress);
  const document = editor.snapshot();
  if (options.check) await fitting.check(progress);

  const files = new Map([
    [output, await (options.swappable ? exportSwappable : exportCulled)(document, fitting.sources)],
  ]);
  if (saveMasks) files.set(saveMasks, await exportMaskJson(document));
  let images: object[] | undefined;
  if (textures !== undefined) {
    const written = exportMaskTextures(document, options.textureRule, options.textureSize);
    await mkdir(textures, { recursive: true });
    for (const { file } of written.textures) files.set(join(textures, file.path), new Blob([file.bytes]));
    problems.push(...written.problems);
    images = textureReport(written);
  }
  await replaceFiles(files);
  const { state } = fitting;
  report(state, problems, { output, method: computes ? state.body.auto.method : null, textures: images }, options);
}

function report({ body, problems }: WithBody, more: Problem[], fields: object, options: Options): void {
  const meshes = body.items.map((each) => {
    const {
      name,
      item: { role, slot, layer },
      triangles,
    } = each;
    return { name, role, slot: role === 'garment' ? slot : null, layer, triangles, removed: removedFrom(each) };
  });
  const { triangles, removed } = totals(body);
  const width = meshes.reduce((widest, mesh) => Math.max(widest, mesh.name.length), 0);
  const rows = meshes.map(({ name, role, layer, triangles, removed }) => {
    const part = role === 'garment' ? `layer ${layer}` : role;
    return `${name.padEnd(width)}  ${part.padEnd(8)}  ${count(removed).padStart(9)} of ${count(triangles)}`;
  });
  const fate = options.swappable ? 'hidden in the outfit as it is worn' : 'removed';
  const lines = [
    ...rows,
    ...faultLines(body.findings),
    `Wrote ${options.output}, with ${count(removed)} of ${count(triangles)} triangles ${fate}.`,
  ];
  const faults = body.findings?.faults.map(({ kind, mesh, garment = null, area, clip = null, time }) => ({
    kind,
    mesh,
    garment,
    area,
    clip,
    time,
  }));
  print({ ...fields, triangles, removed, meshes, faults, problems: [...problems, ...more] }, lines, options);
}

function faultLines(findings: FindingsState | undefined): string[] {
  if (!findings) return [];
  const worst = findings.faults.slice(0, 10).map(({ mesh, garment, area, clip, time }) => {
    const what = garment === undefined ? `a hole in ${mesh}` : `${mesh} pokes through ${garment}`;
    return `  ${(area * 1e4).toFixed(1)} cm²: ${what}, ${clip === undefined ? 'at rest' : `${time.toFixed(2)} s into ${clip}`}`;
  });
  return [`Faults found: ${count(findings.count)}`, ...worst];
}
