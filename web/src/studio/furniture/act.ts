import type { With } from '../../element/kinds/kind.ts';
import { actionsOf } from '../acting.ts';

export type WithFurniture = With<'furniture'>;

export const { act, edit, acting, tool } = actionsOf('furniture');
