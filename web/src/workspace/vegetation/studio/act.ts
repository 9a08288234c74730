import type { VegetationAction } from '../../../generated/vegetation.js';
import { actionsOf } from '../../../studio/acting.ts';
import type { WithVegetation } from '../state.ts';

export const { act, edit, acting, tool } = actionsOf<VegetationAction, WithVegetation>(
  ({ vegetation }) => vegetation.tool,
);
