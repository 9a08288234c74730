// What becomes of one object, which system says so, and the inputs that set its LOD.

import { html, nothing, type TemplateResult } from 'lit/html.js';
import { X } from 'lucide';
import type { BiasTerms, DetailWhy, HealthState } from '../../../generated/detail.js';
import { capital, count, measure } from '../../../jobs/words.ts';
import { slider } from '../../../studio/controls/fields.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import type { Studio } from '../../../studio/studio.ts';
import { contributingInputs, INPUTS, signed } from '../why.ts';
import { act, open } from './act.ts';
import { CONDITIONS, SYSTEMS, swatch } from './words.ts';

const sum = (bias: BiasTerms): number => Object.values(bias).reduce((sum, each) => sum + each, 0);

export function why(studio: Studio, answer: DetailWhy): TemplateResult {
  const { name, verdict, system, targetable, explanations, bias, thresholds, textures, area, distance } = answer;
  const { triangles, model, group, health } = answer;
  const fact = (label: string, value: unknown): TemplateResult =>
    html`<li><span>${label}</span><span>${value}</span></li>`;
  const link = (text: string, click: () => void): TemplateResult =>
    html`<button class="link" @click=${click}>${text}</button>`;
  const notes = {
    size: `${measure(distance, 'm')} away`,
    conflict: `${area[1]} in ${area[0]}`,
    crowd: `${count(area[2])} in ${area[0]}`,
  };
  return html`<p class="spread"><b class="name">${name}</b>${iconButton(X, 'Deselect', () => studio.act({ type: 'select', node: undefined }))}</p>
    <p class="verdict">${system && swatch(system)} ${verdict}.${targetable || !triangles ? nothing : html` <b class="removed">It cannot be targeted.</b>`}</p>
    ${explanations.map(([system, words]) => html`<p class="note"><b>${SYSTEMS[system].label}:</b> ${words}</p>`)}
    ${bias ? html`${biasList(bias, notes)}${thresholdList(thresholds, sum(bias))}` : nothing}
    <ul class="facts">
      ${triangles && fact('Triangles', `${count(triangles[0])} of ${count(triangles[1])}`)}
      ${textures && fact('Textures', capital(textures))}
      ${
        model &&
        fact(
          capital(model[1]),
          link(model[0], () => open(studio, { type: 'model', name: model[0] })),
        )
      }
      ${
        group &&
        fact(
          'Part of',
          link(group[0], () => act(studio, { type: 'select', target: group[1] })),
        )
      }
      ${health && fact(CONDITIONS[health.condition], health.condition === 'whole' ? '' : health.model)}
    </ul>
    ${health && hitPoints(studio, health)}`;
}

/** The inputs that cost anything, and their sum. */
export function biasList(bias: BiasTerms, notes: Partial<Record<keyof BiasTerms, string>> = {}): TemplateResult {
  return html`<ul class="facts sum" aria-label="Inputs">
    ${contributingInputs(bias).map((input) => html`<li><span>${INPUTS[input]} <small>${notes[input]}</small></span><span>${signed(bias[input])}</span></li>`)}
    <li><b>LOD bias</b><b>${sum(bias).toFixed(2).replace('-', '−')}</b></li>
  </ul>`;
}

function thresholdList(thresholds: DetailWhy['thresholds'], total: number): TemplateResult {
  const threshold = ([label, bias]: DetailWhy['thresholds'][number]): TemplateResult =>
    html`<li class=${total >= bias ? 'reached' : nothing} title="From a LOD bias of ${measure(bias)}">${label}<small>${measure(bias)}</small></li>`;
  return html`<ol class="reached-thresholds" aria-label="Its LOD thresholds">${thresholds.map(threshold)}</ol>`;
}

function hitPoints(studio: Studio, { points }: HealthState): TemplateResult {
  const change = (points: number): void => act(studio, { type: 'setPoints', points });
  const range = { min: 0, max: 100, step: 1, unit: '%' };
  const help = 'Damage is not saved with the project';
  return slider({
    label: 'Hit points',
    help,
    value: points,
    ...range,
    changed: points < 100,
    change,
    reset: () => change(100),
  });
}
