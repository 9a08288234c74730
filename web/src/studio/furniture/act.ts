import type { FurnitureAction, FurnitureEdit, FurnitureState, State } from '../../generated/engine.js';
import type { Studio } from '../studio.ts';

/** The state while the Furniture workspace is open. */
export type WithFurniture = State & { furniture: FurnitureState };

export function act(studio: Studio, action: FurnitureAction): void {
  studio.act({ type: 'furniture', action });
}

/** `done` is false for a slider that is still held. */
export function edit(studio: Studio, edit: FurnitureEdit, done = true): void {
  studio[done ? 'act' : 'slide']({ type: 'furniture', action: { type: 'edit', edit } });
}
