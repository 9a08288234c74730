// What the colours in the viewport mean, and what to try next.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { VegetationState, VegetationTool } from '../../generated/engine.js';
import { count } from '../../jobs/words.ts';
import type { Studio } from '../studio.ts';
import type { WithVegetation } from './act.ts';
import { capital, measure } from './words.ts';

const HINTS: Record<VegetationTool, string> = {
  ask: 'Click the ground to learn what grows there and why. Pick a species on the left to tune it.',
  clear: 'Drag to clear plants. Shift restores them, and Alt orbits.',
  restore: 'Drag to bring plants back. Shift clears them, and Alt orbits.',
  river: "Click along the river's course. Escape ends it.",
};

export function hint(_: Studio, { vegetation: state }: WithVegetation): TemplateResult {
  const { drawn, outOfView, tooFar } = state.counts;
  const verdicts: [string, string, number][] = [
    ...drawn.map((plants, level): [string, string, number] => [`lod-${level}`, `LOD ${level}`, plants]),
    ['out-of-view', 'Out of view', outOfView],
    ['too-far', 'Too far', tooFar],
  ];
  const verdict = ([kind, label, plants]: (typeof verdicts)[number]): TemplateResult =>
    html`<li><i class="reason ${kind}"></i>${label} <b>${count(plants)}</b></li>`;
  return html`<p class="hint">${HINTS[state.tool]}</p>
    <ul class="legend" aria-label="Legend">${ramp(state)}${state.showsVerdicts ? verdicts.map(verdict) : nothing}</ul>`;
}

function ramp({ overlay, charts, channel, topic, species }: VegetationState): unknown {
  const bar = (label: string, low: string, high: string, help = label): TemplateResult =>
    html`<li title=${help}><b>${label}</b>${low}<i class="ramp ${overlay.kind}"></i>${high}</li>`;
  const chart = overlay.kind === 'map' && charts.find(({ key }) => key === overlay.key);
  if (chart) return bar(chart.label, measure(chart.range[0]), measure(chart.range[1], chart.unit), chart.help);
  if (overlay.kind === 'mask') return bar(`${capital(channel)} of the mask`, 'cleared', 'full');
  const grower = topic.kind === 'species' ? species[topic.place].species.name : 'grass';
  return overlay.kind === 'suitability' ? bar(`Suits ${grower}`, '0', '100%') : nothing;
}
