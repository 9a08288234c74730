import type { IconNode } from 'lucide';
import type { State } from '../element/editor.ts';
import type { Studio } from './studio.ts';

/** Something that the user can ask for. Its button, its shortcut and its line in the help all come from here. */
export interface Command<Own extends State = State> {
  label: string;
  icon?: IconNode;
  /** As in `Ctrl+Shift+Z`. Ctrl stands for Command too. */
  keys?: string[];
  /** Whether holding the key runs it again. */
  repeats?: boolean;
  /** The tooltip, where the label is not enough. */
  help?: string | ((state: State) => string);
  /** Why it cannot run now, if it cannot. That becomes the tooltip of its button. */
  refusal?(state: Own, studio: Studio): string | undefined;
  /** For a toggle, or one of a set of modes: whether it is on. */
  active?(state: Own, studio: Studio): boolean;
  run(studio: Studio, state: Own): unknown;
}

/** A shortcut as this keyboard prints it. */
export function keyName(keys: string): string {
  return /Mac|iPad/.test(navigator.userAgent) ? keys.replace('Ctrl', '⌘') : keys;
}

/** Makes the `refusal` of a command that runs only if `holds`. */
export const requires =
  <Own extends State>(holds: (state: Own) => boolean, reason: string) =>
  (state: Own): string | undefined =>
    holds(state) ? undefined : reason;
