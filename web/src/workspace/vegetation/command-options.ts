// The flags that say how a heightmap is read.
import { type Command, InvalidArgumentError } from 'commander';
import { oneOf } from '../../cli/choices.ts';
import { parseWhole } from '../../cli/numbers.ts';

export function withReading(command: Command): Command {
  return command
    .addOption(
      oneOf('--encoding <kind>', "how a PNG's colours stand for heights", ['terrarium', 'terrain-rgb', 'grey']),
    )
    .addOption(oneOf('--byte-order <order>', 'of a RAW file', ['little', 'big']))
    .option('--raw-width <samples>', 'of a RAW file that is not square', parseWhole)
    .option('--raw-bits <bits>', 'of a RAW file: 8, 16, or 32 for floats', parseWhole)
    .option('--crop <column,row,width,height>', 'read only this part, in samples from the north-west corner', parseCrop)
    .option(
      '--downsample <factor>',
      'read only every so many samples. Without it, as few are skipped as fit',
      parseFactor,
    );
}

function parseCrop(text: string): number[] {
  const parts = text.trim().split(/[\s,;]+/);
  if (parts.length !== 4) throw new InvalidArgumentError('Give four whole numbers, as in 2000,1500,1025,1025.');
  return parts.map((part) => parseWhole(part));
}

function parseFactor(text: string): number {
  const factor = parseWhole(text);
  if (factor < 1) throw new InvalidArgumentError('Give a whole number from 1 on.');
  return factor;
}
