// A piece's verdict: the eight steps, and the seven rays.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { ClientVerdict, FurnitureState, PieceDetails, RayDetails } from '../../generated/engine.js';
import { count, counted } from '../../jobs/words.ts';
import { tidy } from '../controls/fields.ts';
import { REASONS } from './reasons.ts';

const RAYS = ['Centre', 'North-west', 'North-east', 'South-west', 'South-east', 'Top', 'Bottom'];

const spaced = (block: string): string => block.replaceAll('_', ' ');
const times = (width: number, height: number): string => `${tidy(width)} × ${tidy(height)}`;

export function why(state: FurnitureState, piece: PieceDetails): TemplateResult {
  const { id, reason, shown, rays, client } = piece;
  if (!reason) return html`<p class="verdict">${id} is <b>shown</b>. No run of the check has met it yet.</p>`;
  const deciding = piece.reused === undefined ? REASONS[reason].step : 7;
  const step = ([question, answer]: [string, string], place: number): TemplateResult =>
    html`<li class=${place < deciding ? nothing : 'untaken'} aria-current=${place + 1 === deciding ? 'step' : nothing}>
      ${question}${place < deciding ? html`<small>${answer}</small>` : nothing}
    </li>`;
  const cause =
    reason === 'disabled'
      ? `The check does not run: ${state.settings.enabled ? 'its interval is under a tick' : 'it is not enabled'}.`
      : '';
  return html`<p class="verdict">${id} is <b class=${shown ? nothing : 'removed'}>${shown ? 'shown' : 'hidden'}</b>.
      ${cause}${shown ? '' : 'Its hitbox is still there.'}</p>
    <ol class="steps" aria-label="The eight steps">${steps(state, piece).map(step)}</ol>
    ${rays.length > 0 ? html`<ul class="rays" aria-label="The seven rays">${rays.map(ray)}</ul>` : nothing}
    ${client && shown ? html`<p>${clientLine(client, piece.clientReach)}</p>` : nothing}`;
}

function steps({ settings, distance }: FurnitureState, piece: PieceDetails): [question: string, answer: string][] {
  const { reason, cullable, size, isGiven, reused, rays } = piece;
  const skips: Partial<Record<string, string>> = {
    invalid: `No item file has ${piece.item}. Skipped.`,
    'other-world': `It is in ${piece.world}. Skipped.`,
    untracked: `It is over ${tidy(settings.trackingRange)} blocks away. Skipped.`,
  };
  const source =
    isGiven[0] === isGiven[1]
      ? isGiven[0]
        ? 'its display size'
        : 'its hitbox'
      : `display_${isGiven[0] ? 'width' : 'height'} and its hitbox`;
  const padded = times(size[0] + settings.paddingWidth, size[1] + settings.paddingHeight);
  const limit = times(settings.ignoreWidth, settings.ignoreHeight);
  const clear = rays.filter(({ isClear }) => isClear).length;
  return [
    ['Valid, and in this world?', skips[reason ?? ''] ?? 'Yes.'],
    [
      'Cullable?',
      `${reason === 'not-cullable' ? 'No' : 'Yes'}, by ${cullable === undefined ? 'force_culling' : 'its cullable'}.`,
    ],
    ['How large?', `${times(...size)} by ${source}${padded === times(...size) ? '' : `, and ${padded} padded`}.`],
    ['Any size at all?', reason === 'no-size' ? 'None, so it is never culled.' : 'Yes.'],
    ['Large enough?', reason === 'too-small' ? `No, it is under ${limit}.` : `Yes, the limit is ${limit}.`],
    [
      'Within the distance?',
      `${reason === 'too-near' || reason === 'too-far' ? 'No' : 'Yes'}, ${tidy(piece.distance)} blocks against ${distance}.`,
    ],
    [
      'Does the last verdict hold?',
      reused === undefined
        ? 'No. One holds for a second, or 0.35 blocks.'
        : `Yes, its rays are ${counted(reused, 'tick')} old.`,
    ],
    [
      'Is a ray clear?',
      clear > 0
        ? `Yes, ${count(clear)} of the seven.`
        : reason === 'occluded'
          ? 'No, all seven are blocked.'
          : 'One was, before the blocks changed.',
    ],
  ];
}

function ray({ isClear, passed, endedAt }: RayDetails, place: number): TemplateResult {
  const through = [...new Set(passed)].map((name) => {
    const number = passed.filter((other) => other === name).length;
    return number > 1 ? `${spaced(name)} ×${number}` : spaced(name);
  });
  const end = isClear || !endedAt ? 'Clear' : `${spaced(endedAt[0])} at ${endedAt[1].join(', ')}`;
  return html`<li>
    <span>${RAYS[place]}</span>
    <span class=${isClear ? 'clear' : 'removed'}>${end}${through.length > 0 ? html`<small>through ${through.join(', ')}</small>` : nothing}</span>
  </li>`;
}

function clientLine(verdict: ClientVerdict, reach: number): string {
  return {
    drawn: 'The client draws it too.',
    'out-of-range': `The client leaves it out: its view range ends at ${tidy(reach)} blocks.`,
    'off-screen': 'The client leaves it out: its display box is off screen.',
  }[verdict];
}
