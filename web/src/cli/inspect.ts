import type { Command } from 'commander';
import { isTerrain, summariseLand, summariseTerrain, type TerrainSummary } from '../generated/files.js';
import { summariseBuild } from '../jobs/builds.ts';
import { onDisk } from '../jobs/disk.ts';
import { summarise } from '../jobs/files.ts';
import { gather } from '../jobs/gather.ts';
import { isBuild } from '../jobs/paths.ts';
import { startFiles } from '../jobs/start.ts';
import { type ReadingOptions, readingOf } from '../jobs/terrains.ts';
import { count } from '../jobs/words.ts';
import { openFile } from './disk.ts';
import { type OutputOptions, print } from './output.ts';
import { withReading } from './reading.ts';

export function defineInspect(program: Command): Command {
  const command = program
    .command('inspect')
    .description('count what a model, a build or a heightmap holds, and measure it')
    .argument(
      '<file>',
      'a .glb, .gltf, .vrm, .fbx, .obj, .schem, .schematic, .litematic, .nbt or .cullery file, or a heightmap',
    );
  return withReading(command).action(inspect);
}

function printTerrain(summary: TerrainSummary, options: OutputOptions): void {
  const { width, height, min, max, noData, size } = summary;
  const short = (value: number): number => Number(value.toPrecision(7));
  const lines = [
    `Samples  ${count(width)} × ${count(height)}`,
    `Range    ${short(min)} to ${short(max)}`,
    `No data  ${count(noData)}`,
    `Size     ${size ? `${size.map(short).join(' × ')} m` : 'not in the file'}`,
  ];
  print({ kind: 'heightmap', ...summary, size: size ?? null }, lines, options);
}

async function inspect(file: string, options: OutputOptions & ReadingOptions): Promise<void> {
  await startFiles();
  const sources = await gather(onDisk(file), true);
  const { model } = sources;
  if (isTerrain(model.path, model.bytes)) return printTerrain(summariseTerrain(sources, readingOf(options)), options);
  const { document } = await openFile(file, { purpose: isBuild(file) ? 'furniture' : 'body' });
  const terrain = summariseLand(document);
  if (terrain) return printTerrain(terrain, options);
  const build = summariseBuild(document);
  if (build) {
    const { size, blocks, pieces } = build;
    return print(
      { kind: 'build', ...build },
      [`Size    ${size.join(' × ')}`, `Blocks  ${count(blocks)}`, `Pieces  ${count(pieces)}`],
      options,
    );
  }
  const summary = summarise(document);
  const { bounds } = summary;
  const point = (at: number[]): string => at.map((value) => Number(value.toPrecision(6))).join(', ');
  const lines = [
    `Triangles      ${count(summary.triangles)}`,
    `Skins          ${count(summary.skins)}`,
    `Morph targets  ${count(summary.morphTargets)}`,
    `Animations     ${count(summary.animations)}`,
    `Bounds         ${bounds ? `(${point(bounds.min)}) to (${point(bounds.max)})` : 'none'}`,
  ];
  print({ kind: 'model', ...summary, bounds: bounds ?? null }, lines, options);
}
