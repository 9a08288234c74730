import type { FurnitureAction } from '../../../generated/furniture.js';
import { actionsOf } from '../../../studio/acting.ts';
import type { WithFurniture } from '../state.ts';

export const { act, edit, acting, tool } = actionsOf<FurnitureAction, WithFurniture>(({ furniture }) => furniture.tool);
