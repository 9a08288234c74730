import { InvalidArgumentError } from 'commander';

export type Point = [number, number, number];

/** Three numbers as people paste them: with commas or spaces, in brackets, or with semicolons and decimal commas. */
export function parsePoint(text: string): Point {
  const parts = text.replace(/^\s*[([]|[)\]]\s*$/g, '').trim();
  const numbers = (parts.includes(';') ? parts.replaceAll(',', '.').split(';') : parts.split(/\s*,\s*|\s+/)).map(
    (part) => Number(part.trim() || Number.NaN),
  );
  if (numbers.length !== 3 || !numbers.every((part) => Math.abs(part) <= 1e6))
    throw new InvalidArgumentError('Write three numbers, as 2,1.6,-4.5.');
  return numbers as Point;
}
