// What the studio and the command both read from an editor's state.
import type { BodyState, GarmentFile, ItemState, State } from '../generated/engine.js';

/** The state while the Body workspace is open. */
export type WithBody = State & { body: BodyState };

export const wardrobeOf = ({ body }: State): GarmentFile[] => body?.files.map(({ file }) => file) ?? [];

/** How many of an item's triangles the export leaves out. */
export const removedFrom = ({ item, triangles, hidden }: ItemState): number => (item.worn ? hidden : triangles);

/** How many triangles the model has, and how many of them the export leaves out. */
export function totals({ items }: BodyState): { triangles: number; removed: number } {
  return {
    triangles: items.reduce((sum, { triangles }) => sum + triangles, 0),
    removed: items.reduce((sum, item) => sum + removedFrom(item), 0),
  };
}
