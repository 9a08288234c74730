// The figures of a model's levels, in the viewport and as a table.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { GalleryItemState, GalleryState } from '../../../generated/detail.js';
import { count, counted, measure } from '../../../jobs/words.ts';

const pixels = (error?: number): string => (error === undefined ? '' : measure(error, 'px'));

export function labels({ items }: GalleryState): TemplateResult {
  const label = ({ label, triangles, error, at }: GalleryItemState): unknown =>
    at
      ? html`<li .style=${`left: ${at[0]}px; top: ${at[1]}px`}><b>${label}</b>${counted(triangles, 'triangle')}${error ? html`<small>off by ${pixels(error)}</small>` : nothing}</li>`
      : nothing;
  return html`<ul class="overlay exhibits" aria-hidden="true">${items.map(label)}</ul>`;
}

export function table({ items }: GalleryState): TemplateResult {
  const row = ({ label, triangles, error, errorAtSwitch }: GalleryItemState): TemplateResult =>
    html`<tr><th scope="row">${label}</th><td>${count(triangles)}</td><td>${pixels(error)}</td><td>${pixels(errorAtSwitch)}</td></tr>`;
  return html`<table class="figures" aria-label="Levels">
    <thead><tr><td></td><th scope="col">Triangles</th>
      <th scope="col" title="How far it strays from the original, as you see it now">Error</th>
      <th scope="col" title="The same on a screen 1,080 pixels high, where distance alone first brings it in">At switch</th></tr></thead>
    <tbody>${items.map(row)}</tbody>
  </table>`;
}
