// A verdict, in words.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Cause, Details, Passage, Step, Tie, Why } from '../../generated/engine.js';
import type { Studio } from '../studio.ts';
import { selecting } from './act.ts';

/** Each follows a portal's name. */
const PASSAGES: Record<Passage, string> = {
  seenThrough: 'is seen through',
  outOfView: 'is closed: it is out of view',
  facesAway: 'is closed: the camera is behind it',
  oneWay: 'is closed: it leads only the other way',
  unlinked: 'is closed: it does not join two rooms',
  idle: 'is idle: its rooms are linked, and so drawn as one',
  notReached: 'is not reached: neither of its rooms is drawn',
};

const TIES: Record<Tie, string> = {
  pivot: 'which holds its pivot',
  overlap: 'by its parent and by what it overlaps',
  assigned: 'to which the file assigns it',
};

function reason(cause: Cause, place: string, hasPath: boolean): string {
  return {
    drawn: hasPath ? `The camera sees into ${place} through these portals:` : 'It takes no portal to see it.',
    unculled: 'Room culling is off, and it is in the frustum.',
    offScreen: "It is outside the camera's frustum.",
    outsideFrusta: `The camera sees into ${place}, but the portals leave too narrow a frustum:`,
    blocked: `The shortest way to ${place} is closed:`,
    noRoute: `No chain of portals leads to ${place}.`,
  }[cause];
}

export function why(studio: Studio, details: Details): TemplateResult {
  if (details.kind === 'portal')
    return html`<p class="verdict"><b>${details.name}</b> ${PASSAGES[details.passage]}.</p>`;
  if (details.kind === 'room') return verdict(studio, details.name, details.name, details.why);
  const { name, rooms, tie } = details;
  const home =
    rooms.length > 0
      ? html`It belongs to <b>${rooms.join(', ')}</b>, ${TIES[tie]}.`
      : html`Its pivot is in <b>no room</b>, so it belongs to the outside.`;
  return verdict(studio, name, rooms.length > 1 ? 'those rooms' : (rooms[0] ?? 'the outside'), details.why, home);
}

function verdict(
  studio: Studio,
  name: string,
  place: string,
  { cause, from, path }: Why,
  home: unknown = nothing,
): TemplateResult {
  const isDrawn = cause === 'drawn' || cause === 'unculled';
  const step = ({ id, portal, passage }: Step): TemplateResult =>
    html`<li class=${passage === 'seenThrough' ? nothing : 'removed'}>
      <button title="Select it" @click=${selecting(studio, { portal: id })}>${portal}</button> ${PASSAGES[passage]}.
    </li>`;
  return html`<p class="verdict">${name} is <b class=${isDrawn ? nothing : 'removed'}>${isDrawn ? 'drawn' : 'culled'}</b>. ${home}</p>
    <p>The camera is in <b>${from ?? 'no room'}</b>. ${reason(cause, place, path.length > 0)}</p>
    ${path.length > 0 ? html`<ol class="path">${path.map(step)}</ol>` : nothing}`;
}
