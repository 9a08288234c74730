// The fields of what is selected.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { X } from 'lucide';
import type { Details, End, LayoutEntry, Placement } from '../../../generated/rooms.js';
import { counted } from '../../../jobs/words.ts';
import { commandButton, segments } from '../../../studio/button.ts';
import type { Command } from '../../../studio/command.ts';
import { picker, select, textField, toggle, vector, withAxis } from '../../../studio/controls/fields.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { menuButton } from '../../../studio/controls/menu.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';
import { act, edit, layoutOf } from './act.ts';
import { commands } from './commands.ts';

type Of<Kind> = Extract<Details, { kind: Kind }>;

export function selectionPanel(studio: Studio, state: WithRooms, details: Details): TemplateResult {
  const { selected } = state.rooms;
  const { rooms } = layoutOf(studio, state);
  const isOffered = (command: Command<WithRooms>): boolean => !command.refusal?.(state, studio);
  const fitting = isOffered(commands.fitBox) ? segments(studio, commands.fitBox, commands.fitHull) : nothing;
  const others =
    selected > 1 ? html`<p class="note">${counted(selected - 1, 'other')} selected too, and moved along.</p>` : nothing;
  const placement = details.placement && placementFields(studio, state, details, details.placement);
  if (details.kind === 'object') {
    return html`${others}${placement}${details.triangles > 0 && state.rooms.hasSurfaces ? html`<p class="note">${counted(details.triangles, 'triangle')}</p>` : nothing}${state.rooms.hasSurfaces ? markFields(studio, details) : nothing}${fitting}`;
  }
  const own =
    details.kind === 'room'
      ? html`${roomFields(studio, details, rooms)}${state.rooms.hasSurfaces ? lockField(studio, details) : nothing}`
      : portalFields(studio, details, rooms, state.rooms.units === 'metres');
  const deriving = isOffered(commands.derive) ? segments(studio, commands.derive) : nothing;
  return html`${others}${own}${placement}${fitting}${deriving}${segments(studio, commands.merge)}${segments(studio, commands.duplicate, commands.delete)}`;
}

function placementFields(
  studio: Studio,
  { rooms }: WithRooms,
  details: Details,
  placement: Placement,
): TemplateResult[] {
  const length = rooms.units === 'metres' ? 'm' : 'units';
  const field = (key: keyof Placement, label: string, unit: string, axes = 3): TemplateResult =>
    vector(label, unit, placement[key].slice(0, axes), (axis, value) => {
      edit(studio, { type: 'place', placement: { ...placement, [key]: withAxis(placement[key], axis, value) } });
    });
  if (details.kind === 'object')
    return rooms.units === 'metres'
      ? objectFields(studio, details, placement)
      : [field('position', 'Position', length)];
  const isFlat = details.kind === 'portal' && rooms.units === 'metres';
  return [
    field('position', 'Position', length),
    field('rotation', 'Rotation', '°'),
    field('size', 'Size', length, isFlat ? 2 : 3),
  ];
}

/** Typing a centre moves the whole object, and typing a pivot leaves its mesh where it is. */
function objectFields(studio: Studio, { centre }: Of<'object'>, placement: Placement): TemplateResult[] {
  return [
    vector('Centre', 'm', centre, (axis, value) => {
      const position = withAxis(placement.position, axis, placement.position[axis] + value - centre[axis]);
      edit(studio, { type: 'place', placement: { ...placement, position } });
    }),
    vector('Pivot', 'm', placement.position, (axis, value) =>
      edit(studio, { type: 'pivot', position: withAxis(placement.position, axis, value) }),
    ),
  ];
}

function markFields(studio: Studio, { mark, takenForDoor, spansRooms }: Of<'object'>): unknown {
  if (!mark) return nothing;
  const markDoors = (isDoor: boolean | undefined): void => edit(studio, { type: 'markDoors', isDoor });
  const found = takenForDoor === undefined || mark.isDoor !== undefined ? '' : takenForDoor ? ' (yes)' : ' (no)';
  const door = picker<boolean | undefined>({
    label: 'Door',
    help: 'When rooms are generated, a door gets a portal and hides nothing. Auto goes by its name and its shape.',
    value: mark.isDoor,
    options: [
      [undefined, `Auto${found}`],
      [true, 'Yes'],
      [false, 'No'],
    ],
    changed: mark.isDoor !== undefined,
    change: markDoors,
    reset: () => markDoors(undefined),
  });
  const split = toggle({
    label: 'Split on export',
    help: 'It spans rooms. Split along them, each piece is culled on its own',
    value: !mark.keepWhole,
    changed: mark.keepWhole,
    change: (isSplit) => edit(studio, { type: 'keepWhole', keepWhole: !isSplit }),
    reset: () => edit(studio, { type: 'keepWhole', keepWhole: false }),
  });
  return html`${door}${spansRooms || mark.keepWhole ? split : nothing}`;
}

function lockField(studio: Studio, { isLocked }: Of<'room'>): TemplateResult {
  return toggle({
    label: 'Locked',
    help: 'Keep this room, and those linked to it, when rooms are generated',
    value: isLocked,
    changed: isLocked,
    change: (locked) => edit(studio, { type: 'lock', locked }),
    reset: () => edit(studio, { type: 'lock', locked: false }),
  });
}

function roomFields(
  studio: Studio,
  { id, name, shape, objects, links }: Of<'room'>,
  rooms: LayoutEntry[],
): TemplateResult {
  const link = (room: number, linked: boolean): void => edit(studio, { type: 'link', room, linked });
  const linked = rooms
    .filter((room) => links.includes(room.id))
    .map(
      (room) =>
        html`<p class="spread"><span class="name" title=${room.name}>${room.name}</span>${iconButton(X, `Unlink ${room.name}`, () => link(room.id, false))}</p>`,
    );
  const others = rooms.filter((room) => room.id !== id && !links.includes(room.id));
  const linker = menuButton(
    'Link to',
    'Linked rooms are drawn as one, with no portal between them',
    others.map((room) => [room.name, () => link(room.id, true)]),
  );
  const go = {
    label: 'Go there',
    help: 'Put the player in this room',
    run: () => act(studio, { type: 'goTo', room: id }),
  };
  return html`${textField('Name', 'Its name, without -room', name, (name) => edit(studio, { type: 'rename', name }))}
    <p class="note">${shape}, with ${counted(objects, 'object')}</p>
    ${linked.length > 0 ? html`<p class="note">Drawn as one with:</p>${linked}` : nothing}<div class="pair">${linker}${commandButton(studio, go, 'outlined')}</div>`;
}

function portalFields(
  studio: Studio,
  { ends, twoWay }: Of<'portal'>,
  rooms: LayoutEntry[],
  canBeOneWay: boolean,
): TemplateResult {
  const join = (ends: [End, End], twoWay: boolean): void => edit(studio, { type: 'join', ends, twoWay });
  const side = (label: string, index: 0 | 1): TemplateResult => {
    const end = ends[index];
    const absent: [End, string][] =
      typeof end === 'object' && 'missing' in end ? [[end, `${end.missing} (missing)`]] : [];
    const options: [End, string][] = [
      ['unset', 'Nothing'],
      ['outside', 'The outside'],
      ...absent,
      ...rooms.map(({ id, name }): [End, string] => [{ room: id }, name]),
    ];
    const picker = select({
      label,
      help: 'A room that it joins',
      value: JSON.stringify(end),
      options: options.map(([each, name]): [string, string] => [JSON.stringify(each), name]),
      change: (to) => join(index === 0 ? [JSON.parse(to), ends[1]] : [ends[0], JSON.parse(to)], twoWay),
    });
    return html`<div class="field"><label><span class="name">${label}</span>${picker}</label></div>`;
  };
  const byPosition = {
    label: 'Link by position',
    help: 'Join the rooms that lie to either side of it',
    run: () => edit(studio, { type: 'joinByPosition' }),
  };
  const way = toggle({
    label: 'Two-way',
    help: 'If not, only the second room is seen from the first',
    value: twoWay,
    changed: !twoWay,
    change: (to) => join(ends, to),
    reset: () => join(ends, true),
  });
  return html`${side('From', 0)}${side('To', 1)}${canBeOneWay ? way : nothing}${commandButton(studio, byPosition, 'outlined')}`;
}
