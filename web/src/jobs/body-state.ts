// What the studio and the command both read from an editor's state.
import type { BodyState, GarmentFile, ItemState, State } from '../generated/engine.js';
import type { Source, Sources } from './types.ts';

/** Garment files lie among the model's side files, each in a numbered folder under this. */
export const WARDROBE = '.wardrobe/';

/** The state while the Body workspace is open. */
export type WithBody = State & { body: BodyState };

export const wardrobeOf = ({ body }: State): GarmentFile[] => body?.files.map(({ file }) => file) ?? [];

/** Without the garment files that have been removed. */
export function inUse({ model, sideFiles }: Sources, wardrobe: GarmentFile[]): Sources {
  const folder = (path: string): string => path.split('/', 2).join('/');
  const isUsed = ({ path }: Source): boolean =>
    !path.startsWith(WARDROBE) || wardrobe.some((file) => folder(file.path) === folder(path));
  return { model, sideFiles: sideFiles.filter(isUsed) };
}

/** How many of an item's triangles the export leaves out. */
export const removedFrom = ({ item, triangles, hidden }: ItemState): number => (item.worn ? hidden : triangles);

/** How many triangles the model has, and how many of them the export leaves out. */
export function totals({ items }: BodyState): { triangles: number; removed: number } {
  return {
    triangles: items.reduce((sum, { triangles }) => sum + triangles, 0),
    removed: items.reduce((sum, item) => sum + removedFrom(item), 0),
  };
}
