import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type BodyAction, Editor, type FindingsState, type Method } from '../generated/engine.js';
import { removedFrom, totals, type WithBody, wardrobeOf } from '../jobs/body-state.ts';
import * as engine from '../jobs/engine.ts';
import { dress, exportCulled, exportSwappable, type Problem } from '../jobs/files.ts';
import { exportMaskJson, exportMaskTextures, importMasks, type TexelRule, textureReport } from '../jobs/masks.ts';
import { count } from '../jobs/words.ts';
import { compile, isSameFile, onDisk, openFile, replaceFile } from './disk.ts';
import { corrections, named, type OutfitOptions, parseLayer } from './outfit.ts';
import { type OutputOptions, print } from './output.ts';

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
  rule: TexelRule;
  size: number;
}

const quiet = (): void => {};

export function defineMask(program: Command): Command {
  return program
    .command('mask')
    .description("remove the triangles that a character's clothes cover")
    .argument('<file>', 'a .glb, .gltf or .vrm file, or a .cullery project with its settings and brushwork')
    .requiredOption('-o, --output <file>', 'the .glb or .vrm file to write', parseOutput)
    .option('--garment <file>', 'add a garment from a file of its own; may be repeated', collect(String))
    .option('--body <name>', 'a mesh that is skin; may be repeated (default: guessed)', collect(String))
    .option('--layer <name=number>', 'a garment and its layer, 0 to 10; may be repeated', collect(parseLayer))
    .addOption(new Option('--method <method>', 'how cover is found (default: poses)').choices(['poses', 'probes']))
    .option('--vary <morph>', 'make the masks hold through the range of a morph; may be repeated', collect(String))
    .option('--masks <file>', 'apply a .json or .png of masks, and run no method unless one is named', collect(String))
    .option('--check', 'list the holes and the poke-through that are left')
    .option('--swappable', 'keep every garment, and split the meshes by which garments hide them')
    .option('--save-masks <file>', 'also write the masks as JSON')
    .option('--textures <folder>', 'also write the masks as PNGs')
    .addOption(
      new Option('--rule <rule>', 'how the PNGs will be read').choices(['all', 'any', 'centroid']).default('all'),
    )
    .option('--size <texels>', 'the side of each PNG', parseSize, 2048)
    .action(mask);
}

function collect<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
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
  let { document, sources } = await openFile(file);
  engine.load(await compile('engine'));
  const editor = new Editor(document);
  let latest = editor.newState() as WithBody;
  if (!latest.body) throw new Error(`${file} is a level, and not a character. Use the rooms command.`);
  const state = (): WithBody => {
    latest = (editor.newState() as WithBody | undefined) ?? latest;
    return latest;
  };
  const act = (action: BodyAction): void => editor.act({ type: 'body', action });
  if (/\.vrm$/i.test(output) && !/\.vrm$/i.test(latest.model))
    throw new Error(`${latest.model} is not a VRM. Write a .glb.`);

  if (garment.length > 0) {
    ({ document, sources } = await dress(sources, wardrobeOf(latest), { garments: garment.map(onDisk) }, quiet));
    editor.changeWardrobe(document);
  }
  for (const item of corrections(state().body, options)) act({ type: 'wardrobe', change: { type: 'setItem', item } });
  const morphs = state().morphs.map(({ name }) => name);
  const { method = latest.body.auto.method, vary = [] } = options;
  const variedMorphs = [
    ...latest.body.auto.variedMorphs,
    ...vary.flatMap((name) => named(morphs, (own) => [own], name, 'morph')),
  ];
  act({ type: 'setAuto', settings: { ...latest.body.auto, method, variedMorphs } });

  const problems: Problem[] = [];
  for (const path of masks) {
    const imported = await importMasks(editor.snapshot(), [{ path, blob: await onDisk(path).read() }]);
    editor.importMasks(imported.masks);
    problems.push(...imported.problems);
  }
  const computes = masks.length === 0 || options.method !== undefined;
  if (computes) editor.finishAuto(await engine.auto(editor.beginAuto(0, false), quiet), 0);
  document = editor.snapshot();
  if (options.check) editor.finishCheck(await engine.check(document, quiet));

  await replaceFile(output, await (options.swappable ? exportSwappable : exportCulled)(document, sources));
  if (saveMasks) await replaceFile(saveMasks, await exportMaskJson(document));
  const images = textures === undefined ? undefined : await writeTextures(document, textures, options, problems);
  report(state(), problems, { output, method: computes ? method : null, textures: images }, options);
}

async function writeTextures(
  document: Uint8Array,
  folder: string,
  { rule, size }: Options,
  problems: Problem[],
): Promise<object[]> {
  const written = exportMaskTextures(document, rule, size);
  await mkdir(folder, { recursive: true });
  for (const { file } of written.textures) await replaceFile(join(folder, file.path), new Blob([file.bytes]));
  problems.push(...written.problems);
  return textureReport(written);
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
