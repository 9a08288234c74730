// What every workspace's editor module exports. A workspace's own code casts an editor to its generated class.
import type { Action as SharedAction, State } from '../generated/files.js';
import type { AssetBindings } from '../jobs/parcel.ts';
import type { DecodedImage } from './images.ts';
import type { RenderTargets } from './targets.ts';

export type { State };
export type Action<Own = unknown> = SharedAction<Own>;

/** A job, with a checksum of all that its result depends on. The result is stale once that has changed. */
interface Ticket<Job = unknown> {
  job: Job;
  inputs: number;
}

/** A job that the editor wants run by itself, so many seconds from now. */
interface Due<Job = unknown> extends Ticket<Job> {
  seconds: number;
}

export interface Editor {
  act(action: Action): void;
  /** The state, unless it is the same as last time. */
  newState(): State | undefined;
  cameras(): Float32Array;
  advance(seconds: number): boolean;
  pulse(seconds: number): boolean;
  timed(interval: number, work: number): void;
  /** The document, with its assets by id. */
  snapshot(): Uint8Array;
  /** The work as JSON. A workspace's small module lacks this. */
  stored(): string;
  /** The job that should start by itself. A workspace's small module lacks this. */
  due(isBusy: boolean): Due | undefined;
  begin(job: unknown): Ticket;
  /** Gives false, and drops the result, if it is stale. */
  finish(ticket: Ticket, result: Uint8Array): boolean;
  free(): void;
}

/** A document on its way to becoming an editor, in short steps. */
export interface Opening {
  /** The last step gives the editor. */
  step(): Editor | undefined;
  free(): void;
}

/** An image for the browser to decode. */
export interface PendingImage {
  name(): string;
  bytes(): Uint8Array<ArrayBuffer>;
  free(): void;
}

export interface Renderer {
  /** Prepares the shaders that nearly every frame with meshes needs, without a wait. Gives whether that is done. */
  warmUp(): boolean;
  /** Gives whether another frame would show more. If it `maySkip`, it gives undefined while shaders compile. */
  draw(editor: Editor, maySkip: boolean): boolean | undefined;
  drawInset(editor: Editor, width: number, height: number): boolean;
  requestImages(editor: Editor): PendingImage[];
  provideImage(image: PendingImage, decoded: DecodedImage): void;
  dropUnused(): void;
  dropTargets(): void;
  free(): void;
}

export interface EditorBindings extends AssetBindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Opening: new (document: Uint8Array) => Opening;
  Renderer: new (targets: RenderTargets) => Renderer;
}
