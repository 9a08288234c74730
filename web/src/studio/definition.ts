import type { IconNode } from 'lucide';
import type { State } from '../element/editor.ts';
import type { Problem } from '../generated/files.js';
import type { Task } from '../jobs/client.ts';
import type { Wanted } from '../jobs/opening.ts';
import type { Source } from '../jobs/types.ts';
import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { ActivityKind } from './activities.ts';
import type { Command } from './command.ts';
import type { Studio } from './studio.ts';

/** A piece of the page, as a function of the editor's state. */
export type Panel = (studio: Studio, state: State) => unknown;

/** What can be done about a problem. */
export interface ProblemActions {
  /** Flies there. */
  show?(): void;
  fix?: Command;
}

/** The files that were dropped or picked, and those of them that could be opened as a project. */
export interface Drop {
  all: Source[];
  openable: Source[];
}

/** A file that is to be opened, with the files among which its side files are. */
export interface FileChoice {
  workspace: WorkspaceId;
  chosen: Source;
  all: Source[];
  wanted: Wanted;
  /** What it is called while it opens, if that is not its name. */
  label?: string;
}

/** What comes of a drop: a file opens, the drop is tried again in another workspace, missing textures
 * are added, or nothing is left to do. */
export type Routed = FileChoice | { enter: WorkspaceId } | { textures: Source[] } | 'handled';

/** What a workspace puts into the shell. It is asked only while it is open, and so is given its `Own` kind of state. */
export interface StudioDefinition<Own extends State = State> {
  /** Its route. */
  id: WorkspaceId;
  label: string;
  /** The one game that it is for, if it is not for any. Its tab says so. */
  game?: string;
  /** What it is for, as the tooltip of its tab. */
  about: string;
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
  /** The parameters of its sample that a link may carry. */
  sampleParameters?: string[];
  /** How the jobs that its editor asks for by itself are shown. */
  background?: { activity: ActivityKind; label: string; finished?(studio: Studio, state: Own): void };

  // Every workspace is asked about a drop, in this order and whether or not it is open.

  /** Leaves out the files that are parts of others, and so are not offered for opening. */
  filterOpenable?(studio: Studio, drop: Drop, task: Task): Source[] | Promise<Source[]>;
  /** Takes over a drop before a file is chosen from it. Undefined leaves it to the others. */
  interceptDrop?(studio: Studio, drop: Drop, task: Task): Promise<Routed | undefined>;
  /** Whether files that no one took over, and of which none can be opened, should bring it to the front. */
  wantsLooseFiles?(files: Source[]): boolean;
  /** Says how the chosen file is opened. Undefined leaves it to the others. */
  claimFile?(studio: Studio, chosen: Source, all: Source[], task: Task): Promise<Routed | undefined>;

  /** Is offered files among which there is no model. Gives whether it took them. */
  takeFiles?(studio: Studio, state: Own, files: Source[]): boolean;
  /** Adds textures that were missing as an undo step. Without it, the project is read again. */
  addTextures?(studio: Studio, textures: Source[]): Promise<void>;
  /** Panels that can be dragged about the viewport. */
  floating?(studio: Studio, state: Own): unknown;
  /** What lies over the viewport and is drawn with every frame. The others are drawn when the state changes. */
  live?(studio: Studio, state: Own): unknown;
  /** Draws on a saved picture what `live` shows over it. The unit is a CSS pixel. */
  annotateScreenshot?(picture: OffscreenCanvasRenderingContext2D, state: Own): void;
  /** What lies along the foot of the viewport, and is drawn with every frame. */
  footer?(studio: Studio, state: Own): unknown;
  toolbar(studio: Studio, state: Own): unknown;
  hint(studio: Studio, state: Own): unknown;
  outliner(studio: Studio, state: Own): unknown;
  inspector(studio: Studio, state: Own): unknown;
  counts(studio: Studio, state: Own): unknown;
  /** For the problem at an index in the list. */
  lead(studio: Studio, state: Own, problem: Problem, index: number): ProblemActions;
  /** What is on show that an embed or a link cannot carry. */
  unshared?(state: Own): (string | false)[];
  /** What an embed makes public that the names of its files do not tell. */
  disclosure?(state: Own): string;
  /** A line under the list. */
  aboutProblems?(state: Own): string | undefined;
}
