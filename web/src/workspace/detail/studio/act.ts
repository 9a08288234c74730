import type { DetailAction, DetailTopic } from '../../../generated/detail.js';
import { actionsOf } from '../../../studio/acting.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithDetail } from '../state.ts';

export const { act, edit, acting, tool } = actionsOf<DetailAction, WithDetail>(({ detail }) => detail.tool);

/** Shows something in the inspector. */
export function open(studio: Studio, topic: DetailTopic): void {
  act(studio, { type: 'open', topic });
  studio.reveal('inspector');
}
