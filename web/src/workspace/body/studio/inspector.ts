import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Explanation, Verdict } from '../../../generated/body.js';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';
import { COVERS, evidence } from '../why.ts';
import { autoPanel } from './auto-panel.ts';
import { itemPanel } from './item-panel.ts';
import { morphPanel } from './morphs.ts';

export function inspector(studio: Studio, state: WithBody): TemplateResult {
  const { items, explanation } = state.body;
  const selected = items.find(({ item }) => [item.node, ...item.parts].includes(state.body.selected ?? -1));
  const unselected = html`<p class="note">Select a mesh to set its role or layer.</p>`;
  return html`${explanation ? section('Why?', why(explanation)) : nothing}
    ${section(selected?.name ?? 'Mesh', selected ? itemPanel(studio, state, selected) : unselected)}
    ${section('Auto', autoPanel(studio, state))}${morphPanel(studio, state)}`;
}

function why({ mesh, triangle, hidden, verdicts }: Explanation): TemplateResult {
  const line = (each: Verdict): TemplateResult =>
    html`<li><b>${each.garment}</b> ${COVERS[each.reason]} <span class="note">${evidence(each)}</span></li>`;
  return html`<p class="verdict">Triangle ${triangle} of ${mesh} is <b class=${hidden ? 'removed' : nothing}>${hidden ? 'hidden' : 'shown'}</b>.</p>
    <ul class="reasons">${verdicts.length > 0 ? verdicts.map(line) : html`<li class="note">No garment is near it.</li>`}</ul>`;
}
