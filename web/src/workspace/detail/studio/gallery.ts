// The figures of a model's LODs, as a table in which one can be picked.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { GalleryItemState, GalleryState } from '../../../generated/detail.js';
import { count, measure } from '../../../jobs/words.ts';
import type { Studio } from '../../../studio/studio.ts';
import { act } from './act.ts';

const pixels = (error?: number): string => (error === undefined ? '' : measure(error, 'px'));

export function table(studio: Studio, { items, compared }: GalleryState): TemplateResult {
  const row = ({ label, triangles, error, errorAtSwitch }: GalleryItemState, index: number): TemplateResult => {
    const pick = (): void => act(studio, { type: 'setComparedItem', item: index === compared ? undefined : index });
    const button = html`<button aria-pressed=${index === compared} title="Show it beside the original, at its switch distance" @click=${pick}>${label}</button>`;
    return html`<tr><th scope="row">${index === 0 ? label : button}</th><td>${count(triangles)}</td><td>${pixels(error)}</td><td>${pixels(errorAtSwitch)}</td></tr>`;
  };
  const { label, switchDistance } = items[compared ?? 0];
  const note =
    switchDistance &&
    `The switch to ${label} is at ${measure(Number(switchDistance.toPrecision(3)), 'm')}. Press F to frame both.`;
  return html`<table class="figures compared" aria-label="LODs">
    <thead><tr><td></td><th scope="col">Triangles</th>
      <th scope="col" title="How far it is off the original, as you see it now">Error now</th>
      <th scope="col" title="The same on a screen 1,080 pixels high, where distance alone first brings it in">Error at switch distance</th></tr></thead>
    <tbody>${items.map(row)}</tbody>
  </table>${note ? html`<p class="note">${note}</p>` : nothing}`;
}
