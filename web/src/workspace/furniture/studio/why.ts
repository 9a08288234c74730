// A piece's verdict: the eight steps, and the seven rays.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { FurnitureState, PieceDetails, RayDetails } from '../../../generated/furniture.js';
import { clientLine, remark, steps, stepsTaken } from '../why.ts';

const RAYS = ['Centre', 'North-west', 'North-east', 'South-west', 'South-east', 'Top', 'Bottom'];

const spaced = (block: string): string => block.replaceAll('_', ' ');

export function why(state: FurnitureState, piece: PieceDetails): TemplateResult {
  const { id, reason, shown, rays, client } = piece;
  if (!reason) return html`<p class="verdict">${id} is <b>shown</b>. ${remark(state, piece)}</p>`;
  const deciding = stepsTaken(piece);
  const step = ([question, answer]: [string, string], index: number): TemplateResult =>
    html`<li class=${index < deciding ? nothing : 'untaken'} aria-current=${index + 1 === deciding ? 'step' : nothing}>
      ${question}${index < deciding ? html`<small>${answer}</small>` : nothing}
    </li>`;
  return html`<p class="verdict">${id} is <b class=${shown ? nothing : 'removed'}>${shown ? 'shown' : 'hidden'}</b>.
      ${remark(state, piece)}</p>
    <ol class="steps" aria-label="The eight steps">${steps(state, piece).map(step)}</ol>
    ${rays.length > 0 ? html`<ul class="rays" aria-label="The seven rays">${rays.map(ray)}</ul>` : nothing}
    ${client && shown ? html`<p>${clientLine(client, piece.clientReach)}</p>` : nothing}`;
}

function ray({ isClear, passed, endedAt }: RayDetails, index: number): TemplateResult {
  const through = [...new Set(passed)].map((name) => {
    const number = passed.filter((other) => other === name).length;
    return number > 1 ? `${spaced(name)} ×${number}` : spaced(name);
  });
  const end = isClear || !endedAt ? 'Clear' : `${spaced(endedAt[0])} at ${endedAt[1].join(', ')}`;
  return html`<li>
    <span>${RAYS[index]}</span>
    <span class=${isClear ? 'clear' : 'removed'}>${end}${through.length > 0 ? html`<small>through ${through.join(', ')}</small>` : nothing}</span>
  </li>`;
}
