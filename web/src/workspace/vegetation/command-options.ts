// The flags that say how a heightmap is read.
import type { Command } from 'commander';
import { oneOf } from '../../cli/choices.ts';
import { parseWhole } from '../../cli/numbers.ts';

export function withReading(command: Command): Command {
  return command
    .addOption(
      oneOf('--encoding <kind>', "how a PNG's colours stand for heights", ['terrarium', 'terrain-rgb', 'grey']),
    )
    .addOption(oneOf('--byte-order <order>', 'of a RAW file', ['little', 'big']))
    .option('--raw-width <samples>', 'of a RAW file that is not square', parseWhole)
    .option('--raw-bits <bits>', 'of a RAW file: 8, 16, or 32 for floats', parseWhole);
}
