// Numbers in flags, as people paste them: with commas or spaces, in brackets, or with semicolons and decimal commas.
import { InvalidArgumentError } from 'commander';

export type Point = [number, number, number];

function parseNumbers(text: string, count: number, example: string): number[] {
  const parts = text
    .replace(/^\s*[([]|[)\]]\s*$/g, '')
    .replaceAll('−', '-')
    .trim();
  const hasDecimalCommas = parts.includes(';') || count === 1;
  const numbers = (hasDecimalCommas ? parts.replaceAll(',', '.').split(';') : parts.split(/\s*,\s*|\s+|\.\./)).map(
    (part) => Number(part.trim() || Number.NaN),
  );
  if (numbers.length !== count || !numbers.every((part) => Math.abs(part) <= 1e6))
    throw new InvalidArgumentError(`Write ${example}.`);
  return numbers;
}

export const parsePoint = (text: string): Point => parseNumbers(text, 3, 'three numbers, as 2,1.6,-4.5') as Point;

export const parseRange = (text: string): [number, number] =>
  parseNumbers(text, 2, 'the lowest and the highest, as 0,600') as [number, number];

export function parseMetres(text: string): number {
  if (/^\s*\d{1,3},\d{3}\b/.test(text))
    throw new InvalidArgumentError('That comma could mean either. Write it as 2000 or as 2.5.');
  return parseNumbers(text.replace(/m\s*$/, ''), 1, 'a number of metres, as 512')[0];
}

export function parseWhole(text: string): number {
  if (!/^\s*\d+\s*$/.test(text) || Number(text) >= 2 ** 32)
    throw new InvalidArgumentError('Write a whole number from 0 to 4294967295.');
  return Number(text);
}

export function parsePercent(text: string): number {
  const percent = Number(text.trim().replace(',', '.').replace(/\s*%$/, '') || Number.NaN);
  if (!(percent >= 0 && percent <= 100)) throw new InvalidArgumentError('Write a percentage from 0 to 100, as 4.');
  return percent;
}
