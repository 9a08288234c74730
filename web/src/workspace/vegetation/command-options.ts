// The flags that say how a heightmap is read, and what its ground is like.
import { type Command, InvalidArgumentError } from 'commander';
import { collect, oneOf } from '../../cli/choices.ts';
import { parseMetres, parseRange, parseWhole } from '../../cli/numbers.ts';
import { parseNumber } from '../../jobs/numbers.ts';

export interface GroundOptions {
  waterLevel?: number;
  rivers?: string[];
  climate?: [string, number][];
  geology?: [string, number][];
  map?: { name: string; file: string; range: [number, number] }[];
}

export function withGround(command: Command): Command {
  return command
    .option('--water-level <metres>', 'all ground below it is under water', parseMetres)
    .option('--rivers <geojson>', "lines in the terrain's coordinates; may be repeated", collect(String))
    .option('--climate <key=value,...>', 'latitude, warmth, lapseRate, rainfall, windFrom and windSpeed', parseValues)
    .option('--geology <key=value,...>', 'soil and cliffSlope', parseValues)
    .option('--map <name=file[:black,white]>', 'a map of your own for rules; may be repeated', collect(parseMap));
}

function parseValues(text: string, earlier: [string, number][] = []): [string, number][] {
  const parsePair = (pair: string): [string, number] => {
    const [key, written = '', ...more] = pair.split('=');
    const value = parseNumber(written);
    if (value === undefined || more.length > 0)
      throw new InvalidArgumentError('Write keys with numbers, as a=60,b=0.5.');
    return [key.trim(), value];
  };
  return [...earlier, ...text.split(/[,; ]+(?=[a-z])/i).map(parsePair)];
}

function parseMap(text: string): NonNullable<GroundOptions['map']>[number] {
  const [, name, file, range] = /^([^=]+)=(.+?)(?::([-\d., ;]+))?$/.exec(text) ?? [];
  if (!name)
    throw new InvalidArgumentError('Write a name and a file, as burnt=fire.png or precipitation=rain.png:400,1800.');
  return { name, file, range: range ? parseRange(range) : [0, 1] };
}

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
