import type { BodyAction, OutfitChange } from '../../../generated/body.js';
import { actionsOf } from '../../../studio/acting.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';

export const { act, acting, tool } = actionsOf<BodyAction, WithBody>(({ body }) => body.tool);

export function change(studio: Studio, change: OutfitChange): void {
  act(studio, { type: 'changeOutfit', change });
}
