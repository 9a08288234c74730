import type { With } from '../../element/kinds/kind.ts';
import type { Project } from '../../element/project.ts';
import type { DisplaySettings, Plan, State, Subject } from '../../generated/engine.js';
import { actionsOf } from '../acting.ts';
import type { Studio } from '../studio.ts';

export type WithRooms = With<'rooms'>;

export const { act, edit, acting, tool } = actionsOf('rooms');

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
