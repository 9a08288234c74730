import type { With } from '../../element/kinds/kind.ts';
import type { DetailTopic } from '../../generated/engine.js';
import { actionsOf } from '../acting.ts';
import type { Studio } from '../studio.ts';

export type WithDetail = With<'detail'>;

export const { act, edit, acting, tool } = actionsOf('detail');

/** Shows something in the inspector. */
export function open(studio: Studio, topic: DetailTopic): void {
  act(studio, { type: 'open', topic });
  studio.reveal('inspector');
}
