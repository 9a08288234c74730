import type * as body from '../../generated/body.js';
import type * as detail from '../../generated/detail.js';
import type { Action, Control, State } from '../../generated/engine.js';
import type * as furniture from '../../generated/furniture.js';
import type * as rooms from '../../generated/rooms.js';
import type * as vegetation from '../../generated/vegetation.js';
import type { WorkspaceId } from '../../jobs/types.ts';
import type { CulleryValue, CulleryWhy } from '../api.d.ts';

/** An editor has the methods that all share and those of its own workspace, so look at the workspace first. */
export type Editor = body.Editor & rooms.Editor & furniture.Editor & vegetation.Editor & detail.Editor;
export type Stage = body.Stage | rooms.Stage | furniture.Stage | vegetation.Stage | detail.Stage;
export type { PendingImage } from '../../generated/body.js';
export type Value = CulleryValue;

/** The state while a workspace is open, and its own actions. */
export type With<Id extends WorkspaceId> = State & { [Key in Id]: NonNullable<State[Key]> };
export type ActionOf<Id extends WorkspaceId> = Extract<Action, { type: Id; action: unknown }>['action'];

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
  control: Control | Choice<Own> | Text;
  get(state: Own, editor: Editor): Value;
  /** `value` has been checked against the control. */
  set(value: Value, state: Own): Action[];
}

/** All that a viewer needs for one workspace. Each is downloaded when it is first shown. */
export interface Kind<Own extends State = State> {
  start(): Promise<void>;
  open(document: Uint8Array): Editor;
  stage(context: WebGL2RenderingContext): Stage;
  settings: Record<string, Setting<Own>>;
  /** Where a viewer begins otherwise than the studio does. */
  opening?: Record<string, Value>;
  /** Those that a viewer shows unless it is told which. */
  controls: string[];
  /** The action that selects what has this name, if anything has. */
  select(name: string, state: Own, editor: Editor): Action | undefined;
  why(state: Own): CulleryWhy | undefined;
  counts(state: Own): string;
  /** What the colours in the picture mean, while it has any. */
  legend?(state: Own): [colour: string, label: string][];
}

/** The settings that a reader can be given a control for. */
export const controlNames = ({ settings }: Kind): string[] =>
  Object.keys(settings).filter((name) => !settings[name].isViewOnly);

/** Makes the function that addresses actions to a workspace. */
export const addressing =
  <Id extends WorkspaceId>(type: Id) =>
  (action: ActionOf<Id>): Action =>
    ({ type, action }) as Action;

/** The one that is called `name`, in any letter case unless one has it exactly. */
export function called<Thing>(name: string, things: Thing[], nameOf: (thing: Thing) => string): Thing | undefined {
  return (
    things.find((thing) => nameOf(thing) === name) ??
    things.find((thing) => nameOf(thing).toLowerCase() === name.toLowerCase())
  );
}
