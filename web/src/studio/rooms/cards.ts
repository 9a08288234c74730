// The small pictures along the foot of the viewport.
import { guard } from 'lit/directives/guard.js';
import { html, nothing } from 'lit/html.js';
import type { Studio } from '../studio.ts';
import { act, type WithRooms } from './act.ts';
import { graph } from './graph.ts';
import { map } from './map.ts';

export const cards = { shown: true };

export function cardRow(studio: Studio, state: WithRooms): unknown {
  if (!cards.shown) return nothing;
  const { canvas, inset } = studio.viewport;
  // The player's camera is as wide as the viewport, so its small picture must be too.
  inset.style.aspectRatio = `${canvas.clientWidth} / ${canvas.clientHeight}`;
  return html`<div class="overlay cards">
    <button class="card player-view" title="What the player sees. Click to walk" ?hidden=${!state.rooms.frozen}
      @click=${() => act(studio, { type: 'setFrozen', frozen: false })}>${inset}<span>Player's view</span></button>
    <div class="card map">${map(studio, state)}<span>Map</span></div>
    <div class="card graph">${guard([state], () => graph(studio, state))}<span>Room graph</span></div>
  </div>`;
}
