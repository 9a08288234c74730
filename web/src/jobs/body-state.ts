// What the studio and the command both read from an editor's state.
import type { BodyState, ItemState, State } from '../generated/engine.js';
import type { Attachments } from '../generated/files.js';

export type { Attachments };

/** The state while the Body workspace is open. */
export type WithBody = State & { body: BodyState };

export function attachmentsOf({ body }: State): Attachments {
  return {
    wardrobe: body?.files.map(({ file }) => file) ?? [],
    clips: body?.clipFiles ?? [],
    textures: body?.textureFiles ?? [],
  };
}

/** Counts of triangles. */
export interface Totals {
  triangles: number;
  /** By masks, on what is worn. */
  hidden: number;
  /** Those of items that are not worn. */
  takenOff: number;
  /** Both of those: all that the culled export leaves out. */
  removed: number;
}

export function totals({ items }: Pick<BodyState, 'items'>): Totals {
  const sum = (measure: (each: ItemState) => number): number => items.reduce((total, each) => total + measure(each), 0);
  const hidden = sum((each) => each.hidden);
  const takenOff = sum((each) => (each.item.worn ? 0 : each.triangles));
  return { triangles: sum((each) => each.triangles), hidden, takenOff, removed: hidden + takenOff };
}
