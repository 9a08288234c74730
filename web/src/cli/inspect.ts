import type { Command } from 'commander';
import { summariseBuild } from '../jobs/builds.ts';
import { summarise } from '../jobs/files.ts';
import { isBuild } from '../jobs/paths.ts';
import { count } from '../jobs/words.ts';
import { openFile } from './disk.ts';
import { type OutputOptions, print } from './output.ts';

export function defineInspect(program: Command): Command {
  return program
    .command('inspect')
    .description('count what a model or a build holds, and measure it')
    .argument('<file>', 'a .glb, .gltf, .vrm, .schem, .schematic, .litematic, .nbt or .cullery file')
    .action(inspect);
}

async function inspect(file: string, options: OutputOptions): Promise<void> {
  const { document } = await openFile(file, { purpose: isBuild(file) ? 'furniture' : 'body' });
  const build = summariseBuild(document);
  if (build) {
    const { size, blocks, pieces } = build;
    return print(
      build,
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
  print({ ...summary, bounds: bounds ?? null }, lines, options);
}
