import { guard } from 'lit/directives/guard.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { MapPin } from 'lucide';
import type { LayoutEntry, Subject } from '../../../generated/rooms.js';
import { commandButton } from '../../../studio/button.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { rowList } from '../../../studio/controls/row-list.ts';
import type { Studio } from '../../../studio/studio.ts';
import { roomsEditor, type WithRooms } from '../state.ts';
import { act, layoutOf, selecting } from './act.ts';
import { commands } from './commands.ts';
import { findings } from './findings.ts';

const MAX_ROWS = 200;

export function outliner(studio: Studio, state: WithRooms): TemplateResult {
  const { drawnRooms, openPortals, room: here, selection } = state.rooms;
  const layout = layoutOf(studio, state);
  const wanted = studio.search.trim().toLowerCase();
  const selected = new Set(selection.map((subject) => JSON.stringify(subject)));
  const row = (
    subject: Subject,
    name: string,
    mark: unknown = nothing,
    tool: unknown = nothing,
  ): TemplateResult => html`<li>
    <button class="row" title=${name} aria-pressed=${selected.has(JSON.stringify(subject))}
      @click=${selecting(studio, subject)} @dblclick=${() => studio.act({ type: 'frame' })}>${mark}<span class="name">${name}</span></button>${tool}
  </li>`;
  const dot = (kind: string, what: string): TemplateResult => html`<i class="dot ${kind}" title=${what}></i>`;
  const roomRow = ({ id, name }: LayoutEntry): TemplateResult => {
    const mark =
      id === here
        ? dot('here', 'The player is here')
        : drawnRooms.includes(id)
          ? dot('drawn', 'Drawn')
          : dot('', 'Not drawn');
    return row(
      { room: id },
      name,
      mark,
      iconButton(MapPin, `Go to ${name}`, () => act(studio, { type: 'goTo', room: id })),
    );
  };
  const portalRow = ({ id, label, broken }: LayoutEntry): TemplateResult =>
    row(
      { portal: id },
      label,
      broken
        ? dot('broken', 'Unlinked')
        : openPortals.includes(id)
          ? dot('drawn', 'Seen through')
          : dot('', 'Not seen through'),
    );

  const group = (title: string, total: number, rows: unknown[], more?: unknown): TemplateResult =>
    rowList(title, total, rows, title === 'Rooms' || wanted ? 'open' : 'folded', more);
  const [rooms, portals] = [layout.rooms, layout.portals].map((list) =>
    list.filter(({ name, label }) => `${label} ${name}`.toLowerCase().includes(wanted)),
  );
  const objects = (): unknown => {
    const { project } = studio.viewport;
    const found = project ? roomsEditor(project.editor).listObjects(wanted) : { objects: [], count: 0 };
    const all = {
      label: 'Select them all',
      help: 'To move them, or to fit a bound around them',
      run: () => act(studio, { type: 'selectMatching', search: wanted }),
    };
    const more =
      found.count > 1 ? html`<div class="drop-zone">${commandButton(studio, all, 'outlined')}</div>` : nothing;
    return group(
      'Objects',
      found.count,
      found.objects.map(([object, name]) => row({ object }, name)),
      more,
    );
  };
  return html`${findings(studio, state)}
    ${group('Rooms', rooms.length, rooms.slice(0, MAX_ROWS).map(roomRow))}
    ${group('Portals', portals.length, portals.slice(0, MAX_ROWS).map(portalRow))}
    ${guard([studio.viewport.project, wanted, [...selected].join()], objects)}
    <div class="drop-zone pair">${[commands.addRoom, commands.addPortal].map((command) => commandButton(studio, { ...command, icon: undefined }, 'outlined'))}</div>`;
}
