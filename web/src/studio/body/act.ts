import type { BodyAction, WardrobeChange } from '../../generated/engine.js';
import type { Studio } from '../studio.ts';

/** `done` is false for a slider that is still held. */
export function act(studio: Studio, action: BodyAction, done = true): void {
  studio[done ? 'act' : 'slide']({ type: 'body', action });
}

export function change(studio: Studio, change: WardrobeChange): void {
  act(studio, { type: 'wardrobe', change });
}
