// The flags that say how a heightmap is read.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseWhole } from '../../cli/numbers.ts';

/** A flag that takes one of some words, in any letter case. */
export function oneOf(flags: string, help: string, words: string[]): Option {
  return new Option(flags, help).choices(words).argParser((text) => {
    const word = text.trim().toLowerCase().replace('gray', 'grey').replace('center', 'centre');
    if (!words.includes(word)) throw new InvalidArgumentError(`Use ${words.join(', ')}.`);
    return word;
  });
}

export function withReading(command: Command): Command {
  return command
    .addOption(
      oneOf('--encoding <kind>', "how a PNG's colours stand for heights", ['terrarium', 'terrain-rgb', 'grey']),
    )
    .addOption(oneOf('--byte-order <order>', 'of a RAW file', ['little', 'big']))
    .option('--raw-width <samples>', 'of a RAW file that is not square', parseWhole)
    .option('--raw-bits <bits>', 'of a RAW file: 8, 16, or 32 for floats', parseWhole);
}
