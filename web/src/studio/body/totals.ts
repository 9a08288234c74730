import type { BodyState } from '../../generated/engine.js';

/** How many triangles the model has, and how many of them the export leaves out. */
export function totals({ items }: BodyState): { triangles: number; removed: number } {
  return {
    triangles: items.reduce((sum, { triangles }) => sum + triangles, 0),
    removed: items.reduce((sum, { item, triangles, hidden }) => sum + (item.worn ? hidden : triangles), 0),
  };
}
