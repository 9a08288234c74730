import type { WardrobeChange } from '../../generated/engine.js';
import { actionsOf } from '../acting.ts';
import type { Studio } from '../studio.ts';

export const { act, acting, tool } = actionsOf('body');

export function change(studio: Studio, change: WardrobeChange): void {
  act(studio, { type: 'wardrobe', change });
}
