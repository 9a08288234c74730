import type { Channel, Form } from '../../generated/engine.js';

export const capital = (word: string): string => word[0].toUpperCase() + word.slice(1);
export const options = <Word extends string>(words: Word[]): [Word, string][] =>
  words.map((word) => [word, capital(word)]);

export const CHANNELS = options<Channel>(['red', 'green', 'blue', 'alpha']);
export const FORMS = options<Form>([
  'conifer',
  'broadleaf',
  'birch',
  'bush',
  'fern',
  'reed',
  'tussock',
  'flower',
  'cactus',
  'rock',
]);

/** To three figures, or to the whole number, with its unit. */
export function measure(value: number, unit = ''): string {
  const digits = Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  const number = (Math.abs(value) < 1e-4 ? 0 : value).toLocaleString('en', digits).replace('-', '−');
  return unit === '' || unit === '°' ? number + unit : `${number} ${unit}`;
}

export const hex = (color: number[]): string => `#${color.map((part) => part.toString(16).padStart(2, '0')).join('')}`;
