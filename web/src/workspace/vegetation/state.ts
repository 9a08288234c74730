import type { State } from '../../element/editor.ts';
import type { VegetationState } from '../../generated/vegetation.js';

export type WithVegetation = State & { vegetation: VegetationState };

/** Undefined if `state` is that of another workspace. */
export function vegetationOf(state: State | undefined): VegetationState | undefined {
  return (state as Partial<WithVegetation> | undefined)?.vegetation;
}
