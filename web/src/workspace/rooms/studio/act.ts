import type { State } from '../../../element/editor.ts';
import type { Project } from '../../../element/project.ts';
import type { DisplaySettings, LayoutList, RoomsAction, Subject } from '../../../generated/rooms.js';
import { actionsOf } from '../../../studio/acting.ts';
import type { Studio } from '../../../studio/studio.ts';
import { roomsEditor, type WithRooms } from '../state.ts';

export const { act, edit, acting, tool } = actionsOf<RoomsAction, WithRooms>(({ rooms }) => rooms.tool);

export function setDisplay(studio: Studio, { rooms }: WithRooms, change: Partial<DisplaySettings>): void {
  act(studio, { type: 'setDisplay', settings: { ...rooms.display, ...change } });
}

/** A listener by which a click selects, and with Shift or Ctrl adds. */
export const selecting =
  (studio: Studio, subject: Subject) =>
  ({ shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    act(studio, { type: 'select', subject, add: shiftKey || ctrlKey || metaKey });
    studio.act({ type: 'reveal' });
  };

const layouts = new WeakMap<Project, [version: number, layout: LayoutList]>();

/** The level's rooms and portals. It stays the same object until the work changes. */
export function layoutOf({ viewport: { project } }: Studio, { version }: State): LayoutList {
  if (!project) return { rooms: [], portals: [] };
  const known = layouts.get(project);
  const layout = known?.[0] === version ? known[1] : roomsEditor(project.editor).listLayout();
  layouts.set(project, [version, layout]);
  return layout;
}
