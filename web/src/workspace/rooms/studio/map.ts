// The level from above, around the player.
import { guard } from 'lit/directives/guard.js';
import { html, svg, type TemplateResult } from 'lit/html.js';
import type { Footprint } from '../../../generated/rooms.js';
import type { Studio } from '../../../studio/studio.ts';
import { roomsEditor, type WithRooms } from '../state.ts';
import { act, selecting } from './act.ts';

/** How much of the level it shows, in walker heights. */
const SPAN = 18;
const ASPECT = 1.4;

export function map(studio: Studio, state: WithRooms): TemplateResult {
  const { project } = studio.viewport;
  const [x, y, z, forwardX, forwardZ, spread] = project ? roomsEditor(project.editor).playerCamera() : [];
  const { walkerHeight, drawnRooms, openPortals, room, selection } = state.rooms;
  const width = SPAN * walkerHeight;
  // The shapes are laid again only when the player has come some way.
  const cell = [x / width, y / walkerHeight, z / width].map((part) => Math.round(part * 4));

  const shapes = (): unknown => {
    if (!project) return [];
    const plan = roomsEditor(project.editor).floorPlan(x, z, width);
    const isOnStorey = ({ heights: [low, high] }: Footprint): boolean =>
      low <= y + walkerHeight / 4 && high >= y - walkerHeight;
    const selected = new Set(selection.flatMap((subject) => ('object' in subject ? [] : Object.values(subject))));
    const classes = (each: Footprint, more: Record<string, boolean>): string =>
      Object.entries({ ...more, elsewhere: !isOnStorey(each), chosen: selected.has(each.id) })
        .flatMap(([name, on]) => (on ? [name] : []))
        .join(' ');
    const inOrder = (list: Footprint[]): Footprint[] =>
      list.sort((a, b) => Number(isOnStorey(a)) - Number(isOnStorey(b)));
    const rooms = inOrder(plan.rooms).map(
      (
        each,
      ) => svg`<polygon class="room ${classes(each, { drawn: drawnRooms.includes(each.id), here: each.id === room })}" points=${each.outline.join(' ')}
        @click=${selecting(studio, { room: each.id })} @dblclick=${() => act(studio, { type: 'goTo', room: each.id })}
      ><title>${each.name}. Double-click to go there</title></polygon>`,
    );
    const portals = inOrder(plan.portals).map(
      (
        each,
      ) => svg`<polygon class="portal ${classes(each, { drawn: openPortals.includes(each.id), broken: each.broken })}" points=${each.outline.join(' ')}
        @click=${selecting(studio, { portal: each.id })}><title>${each.name}</title></polygon>`,
    );
    return [rooms, portals];
  };

  const heading = (Math.atan2(forwardZ, forwardX) * 180) / Math.PI;
  const reach = (walkerHeight * 2.2) / Math.hypot(1, spread);
  return html`<svg role="img" aria-label="Map around the player" viewBox="${x - width / 2} ${z - width / ASPECT / 2} ${width} ${width / ASPECT}">
    <g>${guard([state, ...cell], shapes)}</g>
    <g class="player" transform="translate(${x} ${z}) rotate(${heading})">
      <polygon points="0,0 ${reach},${reach * spread} ${reach},${-reach * spread}" /><circle r=${walkerHeight / 3.5} />
    </g>
  </svg>`;
}
