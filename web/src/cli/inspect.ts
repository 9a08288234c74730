import type { Command } from 'commander';
import { summarise } from '../jobs/files.ts';
import { count } from '../jobs/words.ts';
import { openFile } from './disk.ts';
import { type OutputOptions, print } from './output.ts';

export function defineInspect(program: Command): Command {
  return program
    .command('inspect')
    .description('count what a model holds, and measure it at rest')
    .argument('<file>', 'a .glb, .gltf, .vrm or .cullery file')
    .action(inspect);
}

async function inspect(file: string, options: OutputOptions): Promise<void> {
  const summary = summarise((await openFile(file)).document);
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
