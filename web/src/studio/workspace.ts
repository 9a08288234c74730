import type { TemplateResult } from 'lit/html.js';
import type { IconNode } from 'lucide';
import type { State } from '../generated/engine.js';
import type { Source } from '../jobs/types.ts';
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
  exports: Command[];
  /** What can be added to an open project. */
  imports: Command[];
  tools: Command[];
  /** The remedy for a problem, by its code. */
  fixes: Record<string, Command>;
  start(studio: Studio): void;
  /** Is offered files among which there is no model. Gives whether it took them. */
  takeFiles(studio: Studio, state: State, files: Source[]): boolean;
  /** Panels that can be dragged about the viewport. */
  floating: Panel;
  toolbar: Panel;
  hint: Panel;
  outliner: Panel;
  inspector: Panel;
  counts: Panel;
  /** The node that a problem with these subjects is about. */
  find(state: State, subjects: string[]): number | undefined;
}
