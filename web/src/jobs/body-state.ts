// What the studio and the command both read from an editor's state.
import type { BodyState, GarmentFile, ItemState, State } from '../generated/engine.js';
import type { Source, Sources } from './types.ts';

/** Garment files and clip files lie among the model's side files, each in a numbered folder under this. */
export const WARDROBE = '.wardrobe/';

/** The state while the Body workspace is open. */
export type WithBody = State & { body: BodyState };

/** The files that have been added to a character. */
export interface Attachments {
  wardrobe: GarmentFile[];
  /** Their paths. */
  clips: string[];
}

export function attachmentsOf({ body }: State): Attachments {
  return { wardrobe: body?.files.map(({ file }) => file) ?? [], clips: body?.clipFiles ?? [] };
}

/** Without the garment files and the clip files that have been removed. */
export function inUse({ model, sideFiles }: Sources, { wardrobe, clips }: Attachments): Sources {
  const folder = (path: string): string => path.split('/', 2).join('/');
  const used = [...wardrobe.map(({ path }) => path), ...clips].map(folder);
  const isUsed = ({ path }: Source): boolean => !path.startsWith(WARDROBE) || used.includes(folder(path));
  return { model, sideFiles: sideFiles.filter(isUsed) };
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
