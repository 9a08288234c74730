// A verdict, in words.

import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Details, Step, Why } from '../../../generated/rooms.js';
import type { Studio } from '../../../studio/studio.ts';
import { ASSIGNMENTS, isDrawn, PASSAGES, reason, roomsInWords } from '../why.ts';
import { selecting } from './act.ts';

export function why(studio: Studio, details: Details): TemplateResult {
  if (details.kind === 'portal')
    return html`<p class="verdict"><b title="In the file: ${details.name}">${details.label}</b> ${PASSAGES[details.passage]}.</p>`;
  if (details.kind === 'room') return verdict(studio, details.name, roomsInWords(details), details.why);
  const { name, rooms, assignment } = details;
  const home =
    rooms.length > 0
      ? html`It belongs to <b>${rooms.join(', ')}</b>, ${ASSIGNMENTS[assignment]}.`
      : html`Its pivot is in <b>no room</b>, so it belongs to the outside.`;
  return verdict(studio, name, roomsInWords(details), details.why, home);
}

function verdict(
  studio: Studio,
  name: string,
  target: string,
  { cause, from, path }: Why,
  home: unknown = nothing,
): TemplateResult {
  const step = ({ id, portal, passage }: Step): TemplateResult =>
    html`<li class=${passage === 'seenThrough' ? nothing : 'removed'}>
      <button title="Select it" @click=${selecting(studio, { portal: id })}>${portal}</button> ${PASSAGES[passage]}.
    </li>`;
  return html`<p class="verdict">${name} is <b class=${isDrawn(cause) ? nothing : 'removed'}>${isDrawn(cause) ? 'drawn' : 'culled'}</b>. ${home}</p>
    <p>The camera is in <b>${from ?? 'no room'}</b>. ${reason(cause, target, path.length > 0)}</p>
    ${path.length > 0 ? html`<ol class="path">${path.map(step)}</ol>` : nothing}`;
}
