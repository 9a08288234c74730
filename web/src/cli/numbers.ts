// Numbers in flags, as people paste them: with commas or spaces, in brackets, or with semicolons and decimal commas.
import { InvalidArgumentError } from 'commander';
import { hasAmbiguousComma, parseNumber } from '../jobs/numbers.ts';

export type Point = [number, number, number];

function parseNumbers(text: string, count: number, example: string): number[] {
  const list = text.replace(/^\s*[([]|[)\]]\s*$/g, '').trim();
  const hasInnerCommas = list.includes(';') || count === 1;
  const parts = list.split(hasInnerCommas ? ';' : /\s*,\s*|\s+|\.\./);
  const doubtful = parts.find(hasAmbiguousComma)?.trim();
  if (doubtful) {
    throw new InvalidArgumentError(
      `That comma could mean either. Write it as ${doubtful.replace(',', '')} or as ${doubtful.replace(',', '.')}.`,
    );
  }
  const numbers = parts.map((part) => parseNumber(part) ?? Number.NaN);
  // “2,000” is not the two numbers 2 and 0.
  const hasSplitNumber = !hasInnerCommas && /\d,0\d\d(?!\d)/.test(list);
  if (numbers.length !== count || hasSplitNumber || !numbers.every((part) => Math.abs(part) <= 1e6))
    throw new InvalidArgumentError(`Write ${example}.`);
  return numbers;
}

export const parsePoint = (text: string): Point => parseNumbers(text, 3, 'three numbers, as 2,1.6,-4.5') as Point;

export const parseRange = (text: string): [number, number] =>
  parseNumbers(text, 2, 'the lowest and the highest, as 0,600') as [number, number];

export function parseMetres(text: string): number {
  return parseNumbers(text.replace(/m\s*$/, ''), 1, 'a number of metres, as 512')[0];
}

export function parsePixels(text: string): number {
  const [pixels] = parseNumbers(text.replace(/px\s*$/, ''), 1, 'a number of pixels, as 2');
  if (pixels <= 0) throw new InvalidArgumentError('Write a number of pixels over 0, as 2.');
  return pixels;
}

export function parseArea(text: string): number {
  return parseNumbers(text.replace(/m[2²]?\s*$/, ''), 1, 'a number of square metres, as 4')[0];
}

export function parseWhole(text: string): number {
  if (!/^\s*\d+\s*$/.test(text) || Number(text) >= 2 ** 32)
    throw new InvalidArgumentError('Write a whole number from 0 to 4294967295.');
  return Number(text);
}

export function parsePercent(text: string): number {
  const percent = parseNumber(text, '%') ?? Number.NaN;
  if (!(percent >= 0 && percent <= 100)) throw new InvalidArgumentError('Write a percentage from 0 to 100, as 4.');
  return percent;
}
