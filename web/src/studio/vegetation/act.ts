import type { State, VegetationAction, VegetationEdit, VegetationState } from '../../generated/engine.js';
import type { Studio } from '../studio.ts';

/** The state while the Vegetation workspace is open. */
export type WithVegetation = State & { vegetation: VegetationState };

export function act(studio: Studio, action: VegetationAction): void {
  studio.act({ type: 'vegetation', action });
}

/** `done` is false for a control that is still held. */
export function edit(studio: Studio, edit: VegetationEdit, done = true): void {
  studio[done ? 'act' : 'slide']({ type: 'vegetation', action: { type: 'edit', edit } });
}
