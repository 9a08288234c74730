import type { With } from '../../element/kinds/kind.ts';
import type { DetailAction, DetailEdit, DetailTopic } from '../../generated/engine.js';
import type { Studio } from '../studio.ts';

export type WithDetail = With<'detail'>;

/** `done` is false for a control that is still held. */
export function act(studio: Studio, action: DetailAction, done = true): void {
  studio[done ? 'act' : 'slide']({ type: 'detail', action });
}

export function edit(studio: Studio, edit: DetailEdit, done = true): void {
  act(studio, { type: 'edit', edit }, done);
}

/** Shows something in the inspector. */
export function open(studio: Studio, topic: DetailTopic): void {
  act(studio, { type: 'open', topic });
  studio.reveal('inspector');
}
