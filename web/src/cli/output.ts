import type { Problem } from '../generated/files.js';
import { endProgress } from './progress.ts';

const PROBLEMS_FOUND = 1;
export const BAD_INPUT = 2;

export interface OutputOptions {
  json?: boolean;
}

/** Prints a command's result, as JSON or as `lines`, and sets the exit status by its problems. */
export function print<Result extends { problems: Problem[] }>(
  result: Result,
  lines: string[],
  { json }: OutputOptions,
): void {
  const problems = result.problems.map(({ severity, message }) => `${severity}: ${message}`);
  // Names come from the file, and must not steer the terminal.
  const text = [...lines, ...problems].map((line) => line.replace(/\p{Cc}/gu, ' '));
  endProgress();
  console.log(json ? JSON.stringify(result, null, 2) : text.join('\n'));
  if (result.problems.some(({ severity }) => severity === 'error')) process.exitCode = PROBLEMS_FOUND;
}
