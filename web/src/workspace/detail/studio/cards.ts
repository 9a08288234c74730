// Along the foot of the viewport: the frozen view, the budget, and what each system saves.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Cost, DetailState, System } from '../../../generated/detail.js';
import { count, share } from '../../../jobs/words.ts';
import { insetCard } from '../../../studio/panels/inset-card.ts';
import type { Studio } from '../../../studio/studio.ts';
import { act } from './act.ts';
import { loadCard } from './load.ts';
import { compactNumber, SYSTEMS } from './words.ts';

const MEASURES: [key: keyof Cost, label: string][] = [
  ['triangles', 'Triangles'],
  ['draws', 'Draws'],
];

export function cardRow(studio: Studio, state: DetailState): unknown {
  if (!studio.layout.cards) return nothing;
  const unfreeze = (): void => act(studio, { type: 'setFrozen', frozen: false });
  return html`<div class="overlay cards">
    ${state.frozen ? insetCard(studio, "Player's view", 'Click to go back to it', unfreeze) : nothing}
    <div class="clock-cards">${budget(state)}${savings(state)}${loadCard(studio, state)}</div>
  </div>`;
}

/** The whole bar is what the view would cost with no system but the frustum. */
function budget({ drawn, savings }: DetailState): TemplateResult {
  const bar = ([key, label]: (typeof MEASURES)[number]): TemplateResult => {
    const full = savings.reduce((sum, [, saved]) => sum + saved[key], drawn[key]);
    const part = (kind: System | 'drawn', value: number, title: string): TemplateResult =>
      html`<i class="is-${kind}" .style=${`flex-grow: ${Math.max(value, 0)}`} title="${title}: ${count(Math.round(value))}"></i>`;
    return html`<li>
      <p>${label}<b>${share(Math.min(drawn[key], full), full)}</b></p>
      <div class="bar">${part('drawn', drawn[key], 'Drawn')}${savings.map(([system, saved]) => part(system, saved[key], `Saved by ${SYSTEMS[system].label.toLowerCase()}`))}</div>
      <p><small>${compactNumber(drawn[key])} of ${compactNumber(full)}</small><small>${compactNumber(full - drawn[key])} saved</small></p>
    </li>`;
  };
  return html`<section class="card budget" aria-label="Budget"><h2>Drawn, of all in view</h2><ul>${MEASURES.map(bar)}</ul></section>`;
}

function savings({ savings, systems }: DetailState): TemplateResult {
  const largest = Math.max(1, ...savings.map(([, { triangles }]) => triangles));
  const row = ([system, { triangles, draws }]: [System, Cost]): TemplateResult => html`<tr>
    <th scope="row">${SYSTEMS[system].label}</th>
    <td><i class="is-${system}" .style=${`width: ${(100 * Math.max(triangles, 0)) / largest}%`}></i></td>
    <td>${systems[system] ? compactNumber(triangles) : 'off'}</td><td>${systems[system] ? compactNumber(draws) : ''}</td>
  </tr>`;
  return html`<section class="card savings" aria-label="Savings"><table>
    <thead><tr><th scope="col">Saved by</th><th scope="col" colspan="2">triangles</th><th scope="col">draws</th></tr></thead>
    <tbody>${savings.map(row)}</tbody>
  </table></section>`;
}
