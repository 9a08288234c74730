import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Membership } from '../../../generated/rooms.js';
import { commandButton } from '../../../studio/button.ts';
import { picker } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';
import { act, edit } from './act.ts';
import { commands } from './commands.ts';
import { generationSection } from './generation.ts';
import { selectionPanel } from './selection.ts';
import { why } from './why.ts';

const RULES: [Membership, string][] = [
  ['byBound', 'Automatic'],
  ['pivot', 'By pivot'],
  ['overlap', 'By overlap'],
];
const KINDS = { room: 'Room', portal: 'Portal', object: 'Object' };

export function inspector(studio: Studio, state: WithRooms): TemplateResult {
  const { details, display, snapping, settings, rule, walkerHeight, drops } = state.rooms;
  const unselected = html`<p class="note">Click an object, a portal or the edge of a bound to learn why it is drawn or not, and to edit it.</p>`;
  const setRule = (rule: Membership): void => edit(studio, { type: 'rule', rule });
  const rulePicker = picker({
    label: 'Room of an object',
    help: 'Which rooms an object belongs to. Automatic uses its pivot where bounds were placed by hand, and its parent and all that it overlaps where they are derived from meshes.',
    value: rule,
    options: RULES,
    changed: rule !== 'byBound',
    change: setRule,
    reset: () => setRule('byBound'),
  });
  const isShrunk = walkerHeight < settings.walkerHeight - 1e-4;
  return html`${section('Why?', details ? why(studio, details) : unselected)}
    ${details ? section(KINDS[details.kind], selectionPanel(studio, state, details)) : nothing}
    ${generationSection(studio, state, commands.generate)}
    ${section(
      'Display',
      form(fieldsOf('display'), display, (settings) => act(studio, { type: 'setDisplay', settings })),
    )}
    ${section(
      'Player and rules',
      html`${rulePicker}${form(fieldsOf('rooms'), settings, (settings, done) => edit(studio, { type: 'settings', settings }, done))}
        ${isShrunk ? html`<p class="note">To fit the lowest portal, the player is ${walkerHeight.toFixed(2)} m tall.</p>` : nothing}`,
      'folded',
    )}
    ${section(
      'Snapping',
      form(fieldsOf('snapping'), snapping, (settings) => act(studio, { type: 'setSnapping', settings })),
      'folded',
    )}
    ${drops > 0 ? html`<div class="drop-zone">${commandButton(studio, commands.clearDrops, 'outlined')}</div>` : nothing}`;
}
