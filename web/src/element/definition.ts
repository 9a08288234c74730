import type { Control } from '../generated/files.js';
import type { Task } from '../jobs/client.ts';
import type { CulleryValue, CulleryWhy } from './api.d.ts';
import type { Action, Editor, EditorBindings, State } from './editor.ts';
import type { Project } from './project.ts';
import type { BYTES_PER_PIXEL } from './targets.ts';

export type Value = CulleryValue;

/** What a choice of presets reads as when none fits. It cannot be set. */
export const CUSTOM = 'custom';

interface Choice<Own> {
  kind: 'choice';
  /** What the choices are, for the manual. */
  about: string;
  choices(state: Own): string[];
}

/** A value that no control can show, such as a list. */
interface Text {
  kind: 'text';
  /** How it is written, for the manual. */
  about: string;
}

/** One thing that a page, a link or a reader can set. */
export interface Setting<Own extends State = State> {
  label: string;
  help: string;
  /** Whether the `overlays` attribute decides it. */
  isOverlay?: boolean;
  /** Whether it is there so that a link or an embed shows what its author saw, and is no control for a reader. */
  isViewOnly?: boolean;
  /** Whether its control would do anything in this project. By default it would. */
  isUseful?(state: Own): boolean;
  /** Whether a link or an embed gives it, though it is as it began. */
  isAlwaysGiven?(state: Own): boolean;
  control: Control | Choice<Own> | Text;
  get(state: Own, editor: Editor): Value;
  /** `value` has been checked against the control. */
  set(value: Value, state: Own): Action[];
}

/** All that a viewer needs for one workspace. Each is downloaded when it is first shown. */
export interface ViewerDefinition<Own extends State = State> {
  /** Whether it answers a pointer that is not pressed. */
  hovers?: boolean;
  /** Whether it has a clock that runs without frames. */
  hasClock?: boolean;
  /** Whether it starts out playing. Where WebGL `isSoftware`, a large scene takes seconds a frame. */
  autoplays?(state: Own, isSoftware: boolean): boolean;
  /** Which render targets it uses, if more than the plain ones. That limits the size of its image. */
  rendering?(state: Own): keyof typeof BYTES_PER_PIXEL;
  /** What turns off whatever may have made the browser reset its graphics. */
  safeMode?: Action;
  /** A job that a viewer runs once on a project that `isNeeded` for, with the name of its progress. */
  setUp?: { stage: string; isNeeded(project: Project): boolean; run(project: Project, task: Task): Promise<void> };
  settings: Record<string, Setting<Own>>;
  /** Where a viewer begins otherwise than the studio does. */
  opening?: Record<string, Value>;
  /** Those that a viewer shows unless it is told which. */
  controls: string[];
  /** The action that selects what has this name, if anything has. */
  select(name: string, state: Own, editor: Editor): Action | undefined;
  why(state: Own): CulleryWhy | undefined;
  counts(state: Own): string;
  /** What the colours in the image mean, while it has any. */
  legend?(state: Own): [colour: string, label: string][];
}

/** A definition with its module, started. */
export interface LoadedViewer extends ViewerDefinition {
  wasm: EditorBindings;
}

/** The settings that a reader can be given a control for. */
export const controlNames = ({ settings }: ViewerDefinition): string[] =>
  Object.keys(settings).filter((name) => !settings[name].isViewOnly);

/** Makes the function that wraps a workspace's own actions. */
export const ownActions =
  <Own>() =>
  (action: Own): Action => ({ type: 'workspace', action });

/** The one that is called `name`, in any letter case unless one has it exactly. */
export function called<Item>(name: string, things: Item[], nameOf: (thing: Item) => string): Item | undefined {
  return (
    things.find((thing) => nameOf(thing) === name) ??
    things.find((thing) => nameOf(thing).toLowerCase() === name.toLowerCase())
  );
}
