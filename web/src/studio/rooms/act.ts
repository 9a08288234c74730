import type { Project } from '../../element/project.ts';
import type {
  DisplaySettings,
  Plan,
  RoomsAction,
  RoomsEdit,
  RoomsState,
  State,
  Subject,
} from '../../generated/engine.js';
import type { Studio } from '../studio.ts';

/** The state while the Rooms workspace is open. */
export type WithRooms = State & { rooms: RoomsState };

export function act(studio: Studio, action: RoomsAction): void {
  studio.act({ type: 'rooms', action });
}

/** `done` is false for a slider that is still held. */
export function edit(studio: Studio, edit: RoomsEdit, done = true): void {
  studio[done ? 'act' : 'slide']({ type: 'rooms', action: { type: 'edit', edit } });
}

export function display(studio: Studio, { rooms }: WithRooms, change: Partial<DisplaySettings>): void {
  act(studio, { type: 'setDisplay', settings: { ...rooms.display, ...change } });
}

/** A listener by which a click selects, and with Shift or Ctrl adds. */
export const selecting =
  (studio: Studio, subject: Subject) =>
  ({ shiftKey, ctrlKey, metaKey }: MouseEvent): void =>
    act(studio, { type: 'select', subject, add: shiftKey || ctrlKey || metaKey });

const plans = new WeakMap<Project, [version: number, plan: Plan]>();

/** The same object until the work changes. */
export function planOf({ viewport: { project } }: Studio, { version }: State): Plan {
  if (!project) return { rooms: [], portals: [] };
  const known = plans.get(project);
  const plan = known?.[0] === version ? known[1] : project.editor.plan();
  plans.set(project, [version, plan]);
  return plan;
}
