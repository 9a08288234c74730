import { baseName } from '../jobs/paths.ts';
import type { Source } from '../jobs/types.ts';
import { ask } from './controls/dialog.ts';

/**
 * Asks what becomes of the project's `own` files that have the name of one of the new `models`. Gives the names of
 * those that stay, or undefined for Cancel.
 */
export async function namesToKeep(own: string[], models: Source[]): Promise<string[] | undefined> {
  const incoming = models.map(({ path }) => baseName(path));
  const others = own.filter((name) => !incoming.includes(name));
  const namesakes = own.filter((name) => incoming.includes(name));
  if (namesakes.length === 0) return own;
  return ask<string[]>(
    `Replace ${namesakes.length === 1 ? namesakes[0] : `${namesakes.length} models`}?`,
    `The project already has ${namesakes.join(', ')}. If you keep both, the new one gets a number.`,
    [
      { label: 'Replace', value: others },
      { label: 'Keep both', value: own, primary: true },
    ],
  );
}
