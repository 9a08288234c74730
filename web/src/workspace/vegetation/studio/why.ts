// Why things grow at the place that was clicked, or do not.

import { html, nothing, type TemplateResult } from 'lit/html.js';
import { X } from 'lucide';
import type { NamedFactor, SpeciesChance, VegetationState, WhyHere } from '../../../generated/vegetation.js';
import { measure, share } from '../../../jobs/words.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { describePosition } from '../why.ts';
import { act } from './act.ts';

export function whyHere(studio: Studio, { charts, topic, species }: VegetationState, here: WhyHere): TemplateResult {
  const { values, chances, nearest } = here;
  const selected = topic.kind === 'species' ? topic.index : topic.kind === 'grass' ? species.length : undefined;
  const factor = ({
    label,
    value,
    unit,
    weight,
  }: NamedFactor): TemplateResult => html`<li class=${weight === 0 ? 'removed' : nothing}>
    <span>${label}${value === undefined ? nothing : html` <small>here ${measure(value, unit)}</small>`}</span><span>${share(weight, 1)}</span>
  </li>`;
  const chance = (
    { name, weight, factors, weakest }: SpeciesChance,
    index: number,
  ): TemplateResult => html`<details class="chance" ?open=${index === selected}>
    <summary><span>${name}</span>${weight === 0 && weakest !== undefined ? html`<small class="removed name">${factors[weakest].refusal}</small>` : html`<meter value=${weight}></meter><b>${share(weight, 1)}</b>`}</summary>
    <ul aria-label="What bears on ${name}">${factors.map(factor)}</ul>
  </details>`;
  const maps = charts.map(
    ({ label, unit }, index) => html`<li><span>${label}</span><span>${measure(values[index] ?? 0, unit)}</span></li>`,
  );
  return html`<p class="spread note">${describePosition(here)}${iconButton(X, 'Forget this place', () => act(studio, { type: 'ask', at: undefined }))}</p>
    <div class="chances scroller">${chances.map(chance)}</div>${nearest && html`<p class="note">${nearest}</p>`}
    ${section('The maps here', html`<div class="chance"><ul>${maps}</ul></div>`, 'folded')}`;
}
