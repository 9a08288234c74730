// The small views along the foot of the viewport.
import { guard } from 'lit/directives/guard.js';
import { html, nothing } from 'lit/html.js';
import { insetCard } from '../../../studio/panels/inset-card.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';
import { act } from './act.ts';
import { graph } from './graph.ts';
import { map } from './map.ts';

export function cardRow(studio: Studio, state: WithRooms): unknown {
  if (!studio.layout.cards) return nothing;
  const walk = (): void => act(studio, { type: 'setFrozen', frozen: false });
  return html`<div class="overlay cards">
    ${insetCard(studio, "Player's view", 'What the player sees. Click to walk', walk, !state.rooms.frozen)}
    <div class="card map">${map(studio, state)}<span>Map</span></div>
    <div class="card graph">${guard([state], () => graph(studio, state))}<span>Room graph</span></div>
  </div>`;
}
