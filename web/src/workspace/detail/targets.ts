// The lists that say what each LOD is to be, as people type them.
import { InvalidArgumentError } from 'commander';
import { MAX_LODS } from './jobs.ts';

/** Where semicolons or spaces separate the numbers, a comma may be a decimal one. */
function split(text: string): string[] {
  const hasDecimalCommas = !/\.|,\s/.test(text) && /[;\s]\s*\d+,\d|^\s*0,\d+\s*(;|\s|$)|,\d+\s*;/.test(text);
  return text.split(hasDecimalCommas ? /[;\s]+/ : /[,;\s]+/).filter(Boolean);
}

function checked(numbers: number[], isValid: (value: number, before?: number) => boolean, wanted: string): number[] {
  if (numbers.length < 1 || numbers.length > MAX_LODS || !numbers.every((each, at) => isValid(each, numbers[at - 1])))
    throw new InvalidArgumentError(`Write one to eight ${wanted}.`);
  return numbers;
}

/** Shares or percentages. */
export function parseRatios(text: string): number[] {
  const numbers = split(text).map((part) => Number(part.replace(',', '.').replace(/%$/, '')));
  const scale = text.includes('%') || numbers.some((number) => number > 1) ? 100 : 1;
  return checked(
    numbers.map((number) => number / scale),
    (ratio, before = 1) => ratio > 0 && ratio <= before,
    'shares, from the largest down, as 0.5,0.25,0.1 or 50%,25%,10%',
  );
}

/** Counts, in which `k` is a thousand. A thousands separator would be taken for the start of the next. */
export function parseBudgets(text: string): number[] {
  const count = (part: string): number => {
    const [, whole, thousands] = /^(?:([1-9]\d*)|(\d+(?:\.\d+)?)k)$/i.exec(part) ?? [];
    return whole ? Number(whole) : Math.round(Number(thousands) * 1000);
  };
  return checked(
    text
      .split(/[,;\s]+/)
      .filter(Boolean)
      .map(count),
    (budget, before = 2 ** 32 - 1) => budget > 0 && budget <= before,
    'counts with no thousands separator, from the largest down, as 5000,1500,300 or 5k,1.5k,300',
  );
}

export function parseDistances(text: string): number[] {
  return checked(
    split(text.replace(/\s*m\b/g, '')).map((part) => Number(part.replace(',', '.'))),
    (metres, before = 0) => metres > 0 && metres >= before && metres <= 1e6,
    'distances in metres, from the nearest on, as 10,30,90',
  );
}
