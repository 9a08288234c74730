// What every workspace does to send its own actions, at once or from a command.
import { ChartNoAxesColumn, type IconNode } from 'lucide';
import type { ActionOf, With } from '../element/kinds/kind.ts';
import type { Action } from '../generated/engine.js';
import type { WorkspaceId } from '../jobs/types.ts';
import type { Command } from './command.ts';
import type { Studio } from './studio.ts';

type Part<Id extends WorkspaceId, Key extends string> = Extract<ActionOf<Id>, Record<Key, unknown>>[Key];

interface Actions<Id extends WorkspaceId> {
  /** `done` is false for a control that is still held. */
  act(studio: Studio, action: ActionOf<Id>, done?: boolean): void;
  edit(studio: Studio, edit: Part<Id, 'edit'>, done?: boolean): void;
  /** A command that sends one action. */
  acting(
    action: ActionOf<Id> | ((own: With<Id>[Id]) => ActionOf<Id>),
    looks: Omit<Command<With<Id>>, 'run'>,
  ): Command<With<Id>>;
  /** A command that takes up a tool. */
  tool(tool: Part<Id, 'tool'>, label: string, icon: IconNode, key: string, help: string): Command<With<Id>>;
}

export function actionsOf<Id extends WorkspaceId>(type: Id): Actions<Id> {
  const act = (studio: Studio, action: unknown, done = true): void =>
    studio[done ? 'act' : 'slide']({ type, action } as Action);
  return {
    act,
    edit: (studio, edit, done) => act(studio, { type: 'edit', edit }, done),
    acting: (action, looks) => ({
      ...looks,
      run: (studio, state) => act(studio, action instanceof Function ? action(state[type]) : action),
    }),
    tool: (tool, label, icon, key, help) => ({
      label,
      icon,
      help,
      keys: [key],
      active: (state) => state[type]?.tool === tool,
      run: (studio) => act(studio, { type: 'setTool', tool }),
    }),
  };
}

/** Shows or hides the small pictures along the foot of the viewport. */
export function cardsCommand(label: string, which: string): Command {
  return {
    label,
    icon: ChartNoAxesColumn,
    keys: ['J'],
    help: `Show or hide ${which}`,
    active: (_, { layout }) => layout.cards,
    run: (studio) => studio.arrange({ cards: !studio.layout.cards }),
  };
}
