import { baseName } from '../jobs/paths.ts';
import type { Source } from '../jobs/types.ts';
import { counted } from '../jobs/words.ts';

export const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);
export const options = <Word extends string>(words: Word[]): [Word, string][] =>
  words.map((word) => [word, capital(word)]);

/** To three figures, or to the whole number, with its unit. */
export function measure(value: number, unit = ''): string {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  const number = (Math.abs(value) < 1e-4 ? 0 : value).toLocaleString('en', digits).replace('-', '−');
  return unit === '' || unit === '°' ? number + unit : `${number} ${unit}`;
}

/** The name of one model's file, or how many there are. */
export const filesName = (models: Source[]): string =>
  models.length === 1 ? baseName(models[0].path) : counted(models.length, 'model');
