import type { TemplateResult } from 'lit/html.js';
import type { IconNode } from 'lucide';
import type { State } from '../generated/engine.js';
import type { Command } from './command.ts';
import type { Studio } from './studio.ts';

/** A piece of the page, as a function of the editor's state. */
export type Panel = (studio: Studio, state: State) => TemplateResult;

/** What a workspace puts into the shell. */
export interface Workspace {
  /** Its route. */
  id: string;
  label: string;
  icon: IconNode;
  commands: Command[];
  /** What the pointer does with its tools, for the list of shortcuts. */
  gestures: [what: string, how: string][];
  /** The command that takes the result out. */
  exporter: Command;
  tools: Command[];
  toolbar: Panel;
  hint: Panel;
  outliner: Panel;
  inspector: Panel;
  counts: Panel;
  /** The node that a problem with these subjects is about. */
  find(state: State, subjects: string[]): number | undefined;
}
