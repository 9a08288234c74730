// The editor's state, and what the studio and the command both count in it.
import type { Editor as AnyEditor, State } from '../../element/editor.ts';
import type { BodyState, Editor, ItemState } from '../../generated/body.js';

/** The state while the Body workspace is open. */
export type WithBody = State & { body: BodyState };

/** The editor of an open character, with the methods that only it has. */
export const bodyEditor = (editor: AnyEditor): Editor => editor as Editor;

/** Counts of triangles. */
export interface Totals {
  triangles: number;
  /** By masks, on what is worn. */
  hidden: number;
  /** Those of items that are not worn. */
  takenOff: number;
  /** Hidden or taken off: all that the culled export leaves out. */
  removed: number;
}

export function totals({ items }: Pick<BodyState, 'items'>): Totals {
  const sum = (measure: (each: ItemState) => number): number => items.reduce((total, each) => total + measure(each), 0);
  const hidden = sum((each) => each.hidden);
  const takenOff = sum((each) => (each.item.worn ? 0 : each.triangles));
  return { triangles: sum((each) => each.triangles), hidden, takenOff, removed: hidden + takenOff };
}
