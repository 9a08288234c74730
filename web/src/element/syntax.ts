// The values of attributes, as people type them.

/** Names, parted by spaces or commas. */
export const namesIn = (text: string): string[] =>
  text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(asName);

/** `brushSize` and `Brush_Size` are both `brush-size`. */
export const asName = (word: string): string =>
  word
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])|[_ ]/g, '-')
    .toLowerCase();

const QUOTED = /(?<=[:=]\s*)"(?:[^"\\]|\\.)*"/g;

/** The pairs of “wind: 8; xray”. A name alone is on. A value in double quotes may hold any sign. */
export function pairsIn(text: string): [name: string, value: string][] {
  const quoted = [...text.matchAll(QUOTED)].map(([value]) => value);
  const parts = text.replace(QUOTED, '\0').split(/[;\n]|,(?=\s*[a-z][\w-]*\s*(?:[:=,;]|$))/i);
  return parts
    .filter((part) => part.trim())
    .map((part) => {
      const [name, value = 'on'] = part.split(/[:=](.*)/);
      return [asName(name), value.includes('\0') ? unquote(quoted.shift() ?? '') : value.trim()];
    });
}

/** A backslash that escapes nothing stands for itself. */
const unquote = (value: string): string => value.slice(1, -1).replace(/\\(["\\])/g, '$1');

/** A value as `pairsIn` reads it back. */
export const quote = (value: string): string =>
  /[;:,="\n]|^\s|\s$/.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : value;

export const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll('−', '-')
    .split(/[\s,;()[\]]+/)
    .filter(Boolean);

/** A number times the size of its unit, which must be one of `units`. Otherwise NaN. */
export function quantity(word: string, units: Record<string, number>): number {
  const [, number, unit] = word.match(/^([-+]?[\d.]+(?:e[-+]?\d+)?)(.*)$/) ?? [];
  return Number(number) * units[unit];
}

export const METRES = { '': 1, m: 1, cm: 0.01, mm: 0.001 };

/** Lengths in metres, unless something else is among them. */
export function numbersIn(text: string): number[] | undefined {
  const numbers = wordsIn(text).map((word) => quantity(word, METRES));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}
