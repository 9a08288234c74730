// Progress goes to stderr, which leaves stdout to the result.
import type { Report } from '../jobs/types.ts';

const { stderr } = process;
const CLEAR_LINE = '\r\x1b[K';
const BAR = 24;

let isWanted = stderr.isTTY;
let shown = '';

/** By default, there is progress on a terminal and none in a log. */
export function wantProgress(wanted: boolean | undefined): void {
  isWanted = wanted ?? stderr.isTTY;
}

/** One line that is written over on a terminal, and otherwise a line for each tenth. */
export const progress: Report = (stage, done) => {
  const line = stderr.isTTY
    ? `${CLEAR_LINE}${stage} ${'█'.repeat(done * BAR).padEnd(BAR, '░')} ${Math.floor(done * 100)}%`
    : `${stage} ${Math.floor(done * 10) * 10}%\n`;
  if (!isWanted || line === shown) return;
  shown = line;
  stderr.write(line);
};

/** Call before anything else is printed. */
export function endProgress(): void {
  if (stderr.isTTY && shown) stderr.write(CLEAR_LINE);
  shown = '';
}
