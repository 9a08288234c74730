import type { With } from '../../element/kinds/kind.ts';
import { actionsOf } from '../acting.ts';

export type WithVegetation = With<'vegetation'>;

export const { act, edit, acting, tool } = actionsOf('vegetation');
