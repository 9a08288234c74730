// Along the foot of the viewport: the other view, what each tick cost, and the packets.
import { html, nothing, render, svg, type TemplateResult } from 'lit/html.js';
import type { SentPacket, TickCost, Ticks } from '../../../generated/furniture.js';
import { count, tidy } from '../../../jobs/words.ts';
import { insetCard } from '../../../studio/panels/inset-card.ts';
import type { Studio } from '../../../studio/studio.ts';
import { furnitureEditor, type WithFurniture } from '../state.ts';
import { act } from './act.ts';

const TICKS_SHOWN = 120;
const TICKS_PER_SECOND = 20;
/** The numbers could not be read if they changed with every tick. */
const REDRAW_MILLISECONDS = 200;
const SERIES: [key: keyof TickCost, label: string][] = [
  ['rays', 'Rays'],
  ['reused', 'Cache hits'],
  ['packets', 'Packets'],
];

/** The clock runs while nothing else changes, so its two cards are drawn apart from the page. */
const clockCards = Object.assign(document.createElement('div'), { className: 'clock-cards' });
let drawnAt = 0;
let isListening = false;

export function cardRow(studio: Studio, { furniture: { walking, paused } }: WithFurniture): unknown {
  if (!studio.layout.cards) return nothing;
  if (!isListening) {
    studio.viewport.listeners.add({ pulsed: () => drawClock(studio) });
    isListening = true;
  }
  drawClock(studio, paused || !clockCards.isConnected);
  const swap = (): void => act(studio, { type: 'setWalking', walking: !walking });
  return html`<div class="overlay cards">
    ${insetCard(studio, walking ? 'Overview' : "Player's view", 'Click to swap the two views', swap)}${clockCards}
  </div>`;
}

function drawClock(studio: Studio, atOnce = false): void {
  const { project } = studio.viewport;
  if (!studio.layout.cards || project?.workspace !== 'furniture') return;
  if (!atOnce && performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
  drawnAt = performance.now();
  const ticks = furnitureEditor(project.editor).ticks();
  render([costCard(ticks), packetCard(studio, ticks)], clockCards);
}

function costCard({ now, costs }: Ticks): TemplateResult {
  const strip = ([key, label]: (typeof SERIES)[number]): TemplateResult => {
    const values = costs.map((cost) => cost[key]);
    const peak = Math.max(...values, 0);
    const lastSecond = values.slice(-TICKS_PER_SECOND);
    const mean = lastSecond.reduce((sum, value) => sum + value, 0) / (lastSecond.length || 1);
    const bars = values.map((value, index) =>
      value > 0 ? `M${TICKS_SHOWN - values.length + index} 1v${-value / peak}` : '',
    );
    return html`<li class=${key} title="${label} a tick: the mean of the last second, and a bar for each tick up to ${count(peak)}">
      <p>${label}<b>${mean.toLocaleString('en', { maximumFractionDigits: mean < 10 ? 1 : 0 })}</b></p>
      <svg viewBox="-0.5 0 ${TICKS_SHOWN} 1" preserveAspectRatio="none">${svg`<path d=${bars.join('')} />`}</svg>
    </li>`;
  };
  return html`<div class="card costs"><h2>Cost per tick<small>tick ${count(now)}</small></h2><ul>${SERIES.map(strip)}</ul></div>`;
}

function packetCard(studio: Studio, { packets, sent }: Ticks): TemplateResult {
  const row = ({ tick, player, piece, viewRange }: SentPacket): TemplateResult => html`<li>
    <button title="At tick ${tick}, player ${player} was sent a view range of ${tidy(viewRange)}" @click=${() => act(studio, { type: 'select', piece, add: false })}>
      <small>${tick} · ${player}</small><span class="name">${piece}</span><b class=${viewRange === 0 ? 'removed' : nothing}>${tidy(viewRange)}</b>
    </button>
  </li>`;
  return html`<div class="card packets"><h2>View-range packets<small>${count(sent)}</small></h2>
    <p><small>Tick · player</small><small class="name">Piece</small><small title="At 0 the piece is hidden">Range</small></p>
    <ol class="scroller" aria-label="Packets">${packets.map(row)}</ol>
  </div>`;
}
