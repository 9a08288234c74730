import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Cover, Explanation, Verdict } from '../../generated/engine.js';
import type { WithBody } from '../../jobs/body-state.ts';
import { section } from '../controls/section.ts';
import { morphs } from '../panels/morphs.ts';
import type { Studio } from '../studio.ts';
import { autoPanel } from './auto-panel.ts';
import { itemPanel } from './item-panel.ts';

/** Each follows a garment's name. */
const REASONS: Record<Cover, string> = {
  painted: 'hides it, since it was painted.',
  pokes: 'hides it, since Auto saw it poke through.',
  covered: 'hides it, since Auto found it covered.',
  kept: 'leaves it, since it has a keep mark.',
  notWorn: 'is not worn.',
  noCulling: 'is set to No Culling.',
  manualOnly: 'is in Manual mode, and it is not painted.',
  notAllowed: 'may not hide it, by their layers or slots.',
  notFound: 'leaves it, since Auto found that it can be seen.',
  notRun: 'has no mask here. Auto has not run.',
};

export function inspector(studio: Studio, state: WithBody): TemplateResult {
  const { items, explanation } = state.body;
  const selected = items.find(({ item }) => [item.node, ...item.parts].includes(state.selected ?? -1));
  const unselected = html`<p class="note">Select a mesh to set its role or layer.</p>`;
  return html`${explanation ? section('Why?', why(explanation)) : nothing}
    ${section(selected?.name ?? 'Mesh', selected ? itemPanel(studio, state, selected) : unselected)}
    ${section('Auto', autoPanel(studio, state))}${morphs(studio, state)}`;
}

function why({ mesh, triangle, hidden, verdicts }: Explanation): TemplateResult {
  const evidence = (gap: number): string =>
    `${gap < 0 ? 'It stood' : 'The cloth was'} ${Math.abs(gap * 1000).toFixed(1)} mm ${gap < 0 ? 'outside the cloth' : 'above it'}.`;
  const line = ({ garment, reason, gap }: Verdict): TemplateResult =>
    html`<li><b>${garment}</b> ${REASONS[reason]} <span class="note">${gap === undefined ? '' : evidence(gap)}</span></li>`;
  return html`<p class="verdict">Triangle ${triangle} of ${mesh} is <b class=${hidden ? 'removed' : nothing}>${hidden ? 'hidden' : 'shown'}</b>.</p>
    <ul class="reasons">${verdicts.length > 0 ? verdicts.map(line) : html`<li class="note">No garment is near it.</li>`}</ul>`;
}
