import type { IconNode } from 'lucide';
import type { Problem, State } from '../generated/engine.js';
import type { Source, WorkspaceId } from '../jobs/types.ts';
import type { Command } from './command.ts';
import type { Studio } from './studio.ts';

/** A piece of the page, as a function of the editor's state. */
export type Panel = (studio: Studio, state: State) => unknown;

/** What can be done about a problem. */
export interface Lead {
  /** Flies there. */
  show?(): void;
  fix?: Command;
}

/** What a workspace puts into the shell. It is asked only while it is open, and so is given its `Own` kind of state. */
export interface Workspace<Own extends State = State> {
  /** Its route. */
  id: WorkspaceId;
  label: string;
  icon: IconNode;
  /** Their keys go before those of the shared commands. */
  commands: Command<Own>[];
  /** What the pointer does with its tools, for the list of shortcuts. */
  gestures: [what: string, how: string][];
  /** The command that takes the result out. */
  exporter: Command<Own>;
  exports: Command<Own>[];
  /** What can be added to an open project. */
  imports: Command<Own>[];
  tools: Command<Own>[];
  dropHint: string;
  /** Once, whether or not it is open. */
  start(studio: Studio): unknown;
  /** Is offered files among which there is no model. Gives whether it took them. */
  takeFiles?(studio: Studio, state: Own, files: Source[]): boolean;
  /** Panels that can be dragged about the viewport. */
  floating?(studio: Studio, state: Own): unknown;
  /** What lies over the viewport and is drawn with every frame. The others are drawn when the state changes. */
  live?(studio: Studio, state: Own): unknown;
  toolbar(studio: Studio, state: Own): unknown;
  hint(studio: Studio, state: Own): unknown;
  outliner(studio: Studio, state: Own): unknown;
  inspector(studio: Studio, state: Own): unknown;
  counts(studio: Studio, state: Own): unknown;
  /** For the problem at a place in the list. */
  lead(studio: Studio, state: Own, problem: Problem, place: number): Lead;
  /** What is on show that an embed or a link cannot carry. */
  unshared?(state: Own): (string | false)[];
  /** A line under the list. */
  aboutProblems?(state: Own): string | undefined;
}
