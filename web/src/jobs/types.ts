import type { GeneratorSettings } from '../generated/engine.js';
import type { Opening, Preset, Purpose } from '../generated/files.js';

export const WORKSPACES = ['body', 'rooms', 'furniture', 'vegetation', 'detail'] as const;
export type WorkspaceId = (typeof WORKSPACES)[number];

/** How a file is to be opened. A project says for itself. */
export interface Wanted {
  purpose: Purpose;
  /** Of a plugin: an editor id, a name or a form id. Without it, the cell with the most rooms. */
  cell?: string;
  /** Of a build: Nexo's files, as the build before it has them. */
  bundles?: Source[];
  /** Of a heightmap: what it does not say itself. */
  opening?: Opening;
  /** Of a settlement that is made of several files. */
  supplies?: Supplies;
}

/** One of the user's files, unchanged. A blob passes between threads and into IndexedDB without a copy. */
export interface Source {
  path: string;
  blob: Blob;
}

export interface Sources {
  model: Source;
  sideFiles: Source[];
}

/** What opening gives. `document` is for wasm alone to read. A generated sample has no sources. */
export interface Opened {
  document: Uint8Array;
  sources?: Sources;
  /** Whether it was read from a `.cullery` file. */
  isSaved?: boolean;
  /** Why each of the models that were left out could not be read. */
  skipped?: string[];
}

/** A document with the files that it was read from. */
export type Sourced = Opened & { sources: Sources };

/** The same, with what a page must know to pick a wasm module for it. */
export interface Identified extends Opened {
  workspace: WorkspaceId;
}

/** Which built-in sample a project began as. */
export interface Recipe {
  workspace: WorkspaceId;
  valley?: GeneratorSettings;
}

/** Hears what a job is doing, and the share of that which is done. */
export type Report = (stage: string, done: number) => void;

/** Files that join an open project. Garments and clips look for their side files among `all`. */
export interface Added {
  garments?: Source[];
  clips?: Source[];
  textures?: Source[];
  all: Source[];
}

/** What joins a build. */
export interface Furnishings {
  /** Nexo's files as another build has them among its side files. */
  bundles?: Source[];
  /** YAML, models, and zips of either. */
  nexo?: Source[];
  placements?: Source;
}

/** What joins a settlement. */
export interface Supplies<Model = Source> {
  models: Model[];
  /** Those of the project's models that no new one may replace. */
  takenNames?: string[];
  policy?: Source;
}

/** What joins a terrain. */
export interface Additions<Model = Source> {
  preset?: Preset;
  biome?: Source;
  mask?: Source;
  /** One that no species names becomes a variant of `species`, or else a species of its own. */
  models?: Model[];
  /** Those of the project's models that no new one may replace. */
  takenNames?: string[];
  species?: number;
  /** Each with its name, and what its black and its white stand for. */
  maps?: { file: Source; name: string; range: [number, number] }[];
  seed?: number;
}
