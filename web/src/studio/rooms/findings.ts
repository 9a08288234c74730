// What the check found, worst first.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { VanishingState } from '../../generated/engine.js';
import { counted, share } from '../../jobs/words.ts';
import { findingsSection } from '../findings.ts';
import type { Studio } from '../studio.ts';
import { act, type WithRooms } from './act.ts';
import { check } from './computing.ts';

export function findings(studio: Studio, { rooms }: WithRooms): unknown {
  if (!rooms.findings) return nothing;
  const { vanishings, count, shown, places, rooms: checkedRooms } = rooms.findings;
  const row = (
    { from = 'no room', of = 'the outside', first, objects, ...worst }: VanishingState,
    finding: number,
  ): TemplateResult => {
    const what = objects === 1 ? first : `${counted(objects, 'object')} of ${of}`;
    return html`<li>
      <button class="row fault" title="${what}, from ${from}. Show it" aria-pressed=${finding === shown} @click=${() => act(studio, { type: 'showVanishing', finding })}>
        <span class="name">${what}<small>from ${from} · ${share(Math.max(worst.share, 0.001), 1)} of the view</small></span>
      </button>
    </li>`;
  };
  const verdict = count === 0 ? 'Nothing vanishes in plain sight.' : 'These vanish in plain sight.';
  const summary = `Looked from ${counted(places, 'place')} in ${counted(checkedRooms, 'room')}. ${verdict}`;
  return findingsSection(
    studio,
    rooms.findings,
    summary,
    check,
    html`<ul class="rows" aria-label="Vanishings">${vanishings.map(row)}</ul>`,
  );
}
