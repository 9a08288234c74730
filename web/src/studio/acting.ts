// What every workspace does to send its own actions, at once or from a command.
import { ChartNoAxesColumn, type IconNode } from 'lucide';
import type { State } from '../element/editor.ts';
import type { Command } from './command.ts';
import type { Studio } from './studio.ts';

type Part<Action, Key extends string> = Extract<Action, Record<Key, unknown>>[Key];

interface Actions<Action, Own extends State> {
  /** `done` is false for a control that is still held. */
  act(studio: Studio, action: Action, done?: boolean): void;
  edit(studio: Studio, edit: Part<Action, 'edit'>, done?: boolean): void;
  /** A command that sends one action. */
  acting(action: Action | ((state: Own) => Action), details: Omit<Command<Own>, 'run'>): Command<Own>;
  /** A command that takes up a tool. */
  tool(tool: Part<Action, 'tool'>, label: string, icon: IconNode, key: string, help: string): Command<Own>;
}

/** `toolOf` gives the tool that is in hand. */
export function actionsOf<Action, Own extends State>(toolOf: (state: Own) => unknown): Actions<Action, Own> {
  const act = (studio: Studio, action: unknown, done = true): void =>
    studio[done ? 'act' : 'slide']({ type: 'workspace', action });
  return {
    act,
    edit: (studio, edit, done) => act(studio, { type: 'edit', edit }, done),
    acting: (action, details) => ({
      ...details,
      run: (studio, state) => act(studio, action instanceof Function ? action(state) : action),
    }),
    tool: (tool, label, icon, key, help) => ({
      label,
      icon,
      help,
      keys: [key],
      active: (state) => toolOf(state) === tool,
      run: (studio) => act(studio, { type: 'setTool', tool }),
    }),
  };
}

/** Shows or hides the small images along the foot of the viewport. */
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
