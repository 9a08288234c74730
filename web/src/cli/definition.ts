import type { Command } from 'commander';
import type { ModelSummary, Problem } from '../generated/files.js';
import type { ReadFile } from '../jobs/opening.ts';
import type { AnyRunner } from '../jobs/runner.ts';
import { count } from '../jobs/words.ts';

/** What `cullery inspect` prints of a file: its JSON, and the same as lines of text. */
export interface Inspection {
  result: { kind: string; problems: Problem[] };
  lines: string[];
}

/** What a workspace adds to the command. */
export interface CommandDefinition {
  runner: AnyRunner;
  define(program: Command): Command;
  /** Adds the options that `inspect` takes for its kind of file. */
  defineInspectOptions?(inspect: Command): Command;
  /** Inspects what is not one file to read whole, such as a folder. Undefined leaves the path to the others. */
  inspectPath?(path: string, options: object): Promise<Inspection | undefined>;
  inspect(file: ReadFile, options: object): Promise<Inspection>;
  /** Does one of the tasks that it gave to `runOnThreads`. */
  runTask?(task: never): Promise<unknown>;
}

export function modelInspection(summary: ModelSummary): Inspection {
  const { bounds } = summary;
  const point = (at: number[]): string => at.map((value) => Number(value.toPrecision(6))).join(', ');
  const lines = [
    `Triangles      ${count(summary.triangles)}`,
    `Skins          ${count(summary.skins)}`,
    `Morph targets  ${count(summary.morphTargets)}`,
    `Animations     ${count(summary.animations)}`,
    `Bounds         ${bounds ? `(${point(bounds.min)}) to (${point(bounds.max)})` : 'none'}`,
  ];
  const result = { kind: 'model', ...summary, bounds: bounds ?? null };
  return { result, lines };
}
