// What the check found, worst first.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { FindingState, RoomsJob } from '../../../generated/rooms.js';
import { counted, share } from '../../../jobs/words.ts';
import { findingsSection, runCheck } from '../../../studio/findings.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';
import { act } from './act.ts';

/** Looks for what vanishes in plain sight. */
export const check = (studio: Studio): Promise<void> => runCheck<RoomsJob>(studio, { type: 'check' }, 'level');

export function findings(studio: Studio, { rooms }: WithRooms): unknown {
  if (!rooms.check) return nothing;
  const { findings: listed, count, shown, viewpoints, rooms: checkedRooms } = rooms.check;
  const row = (
    { from = 'no room', of = 'the outside', first, objects, ...worst }: FindingState,
    finding: number,
  ): TemplateResult => {
    const what = objects === 1 ? first : `${counted(objects, 'object')} of ${of}`;
    return html`<li>
      <button class="row two-line" title="${what}, from ${from}. Show it" aria-pressed=${finding === shown} @click=${() => act(studio, { type: 'showFinding', finding })}>
        <span class="name">${what}<small>from ${from} · ${share(Math.max(worst.share, 0.001), 1)} of the view</small></span>
      </button>
    </li>`;
  };
  const verdict = count === 0 ? 'Nothing vanishes in plain sight.' : 'These vanish in plain sight.';
  const summary = `Looked from ${counted(viewpoints, 'place')} in ${counted(checkedRooms, 'room')}. ${verdict}`;
  return findingsSection(
    studio,
    rooms.check,
    summary,
    check,
    html`<ul class="rows" aria-label="Objects that vanish">${listed.map(row)}</ul>`,
  );
}
