// What the colours in the viewport mean, and what to try next.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { VegetationState, VegetationTool } from '../../../generated/vegetation.js';
import { capital, count, measure } from '../../../jobs/words.ts';
import { withKeys } from '../../../studio/controls/keys.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithVegetation } from '../state.ts';

export const NO_FLOATS = 'This device cannot draw to float textures, which path tracing and motion vectors need.';

const HINTS: Record<VegetationTool, string> = {
  ask: 'Click the ground to learn what grows there and why. Then press [G] to zoom in, or [1] to walk there.',
  clear: 'Drag to clear plants. Hold [Shift] to restore them, or [Alt] to orbit.',
  restore: 'Drag to bring plants back. Hold [Shift] to clear them, or [Alt] to orbit.',
  river: "Click along the river's course. Press [Esc] to finish.",
  road: 'Click along the road. Press [Esc] to finish. Drag a point to move it, or Shift-click to remove it.',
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
  return html`<p class="hint" role="status">${withKeys(advice(state))}</p>
    <ul class="legend" aria-label="Legend">${ramp(state)}${state.showsVerdicts ? verdicts.map(verdict) : nothing}</ul>`;
}

function advice(state: VegetationState): string {
  const { tool, rendering, shading, walking, lacksFloatTargets, frozen, counts, brush, maskArea, maskSize } = state;
  const texel = (maskArea.max[0] - maskArea.min[0]) / maskSize[0];
  if (lacksFloatTargets && (rendering !== 'raster' || shading !== 'colour')) return NO_FLOATS;
  if (shading === 'motion') return 'Grey is still. Red is motion to the right, and green is motion upward.';
  if (shading === 'furnace') return 'Everything is white under an even sky, so only light that is lost shows.';
  if ((tool === 'clear' || tool === 'restore') && brush.radius < texel)
    return `The mask's texels are ${measure(texel, 'm')} wide, and so is the finest brush. Narrow the mask bounds to paint finer.`;
  if (tool !== 'ask') return HINTS[tool];
  if (rendering !== 'raster')
    return rendering === 'split'
      ? 'Raster on the left, and path traced on the right.'
      : 'Path tracing starts again whenever the view or the scene changes.';
  if (frozen) return 'Plants are culled for the yellow camera.';
  if (walking) return 'Walk with [W] [A] [S] [D], or click the ground. Press [1] to stop.';
  return counts.tooFar > 0 && counts.drawn.every((plants) => plants === 0)
    ? 'From here the plants are too small to draw. Click the ground, and press [G] to zoom in.'
    : HINTS.ask;
}

function ramp({ overlay, charts, channel, topic, species }: VegetationState): unknown {
  const bar = (label: string, low: string, high: string, help = label): TemplateResult =>
    html`<li title=${help}><b>${label}</b>${low}<i class="ramp ${overlay.kind}"></i>${high}</li>`;
  const chart = overlay.kind === 'map' && charts.find(({ key }) => key === overlay.key);
  if (chart) return bar(chart.label, measure(chart.range[0]), measure(chart.range[1], chart.unit), chart.help);
  if (overlay.kind === 'mask') return bar(`${capital(channel)} of the mask`, 'cleared', 'full');
  const grower = topic.kind === 'species' ? species[topic.index].species.name : 'grass';
  return overlay.kind === 'suitability' ? bar(`Suits ${grower}`, '0', '100%') : nothing;
}
