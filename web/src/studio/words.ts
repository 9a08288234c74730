import { baseName } from '../jobs/paths.ts';
import type { Source } from '../jobs/types.ts';
import { capital, counted } from '../jobs/words.ts';

export const options = <Word extends string>(words: Word[]): [Word, string][] =>
  words.map((word) => [word, capital(word)]);

/** The name of one model's file, or how many there are besides those that were `skipped`. */
export const filesName = (models: Source[], skipped: string[] = []): string =>
  models.length === 1 ? baseName(models[0].path) : counted(models.length - skipped.length, 'model');
