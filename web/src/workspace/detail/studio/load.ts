// The plot of frame time, and of the LOD bias that automatic adjustment adds.

import { html, nothing, render, svg, type TemplateResult } from 'lit/html.js';
import type { DetailState, FrameSample, LoadPlot } from '../../../generated/detail.js';
import { measure } from '../../../jobs/words.ts';
import type { Studio } from '../../../studio/studio.ts';
import { detailEditor } from '../state.ts';

/** The numbers could not be read if they changed with every frame. */
const REDRAW_MILLISECONDS = 100;
const MAX_BIAS = 8;

/** A simulated load runs while nothing else changes, so this is drawn apart from the page. */
const card = Object.assign(document.createElement('section'), { className: 'card load', ariaLabel: 'Load' });
let drawnAt = 0;
let isListening = false;

export function loadCard(studio: Studio, { players, player, simulated }: DetailState): unknown {
  if (!simulated && !players[player].client.automatic) return nothing;
  if (!isListening) studio.viewport.listeners.add({ pulsed: () => drawLoad(studio) });
  isListening = true;
  queueMicrotask(() => drawLoad(studio));
  return card;
}

function drawLoad({ viewport: { project } }: Studio): void {
  if (!card.isConnected || project?.workspace !== 'detail' || performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
  drawnAt = performance.now();
  render(plot(detailEditor(project.editor).loadPlot()), card);
}

function plot({ frames, seconds, budget }: LoadPlot): TemplateResult {
  const last = frames.at(-1);
  const slowest = Math.max(budget * 2, ...frames.map(({ interval }) => interval));
  const line = (height: (frame: FrameSample) => number): string => {
    let at = seconds - frames.reduce((sum, { interval }) => sum + interval, 0) / 1000;
    const segment = (frame: FrameSample): string => {
      const from = at;
      at += frame.interval / 1000;
      return `${from.toFixed(3)} ${(1 - height(frame)).toFixed(3)}H${at.toFixed(3)}`;
    };
    return frames.length > 0 ? `M${frames.map(segment).join('L')}` : '';
  };
  const label = `The last ${seconds} s. Frame time up to ${measure(slowest, 'ms')}, against a budget of ${measure(budget, 'ms')}, and a LOD bias of up to ${MAX_BIAS}`;
  return html`<p><span class="time">Frame <b>${last ? measure(last.interval, 'ms') : '…'}</b></span><span class="level">LOD bias <b>${(last?.bias ?? 0).toFixed(2)}</b></span></p>
    <svg viewBox="0 -0.03 ${seconds} 1.06" preserveAspectRatio="none" role="img" aria-label=${label}>${svg`<title>${label}</title>
      <path class="allowed" d="M0 ${1 - budget / slowest}H${seconds}" />
      <path class="time" d=${line(({ interval }) => interval / slowest)} />
      <path class="level" d=${line(({ bias }) => Math.min(bias / MAX_BIAS, 1))} />`}
    </svg>`;
}
