import type { Parcel } from './parcel.ts';
import type { WorkspaceId } from './workspaces.ts';

/** One of the user's files, unchanged. A blob passes between threads and into IndexedDB without a copy. */
export interface Source {
  path: string;
  blob: Blob;
}

export interface Sources {
  model: Source;
  sideFiles: Source[];
}

/** A document on its way to an editor or a job. A generated sample has no sources. */
export interface Opened {
  workspace: WorkspaceId;
  parcel: Parcel;
  sources?: Sources;
  /** Whether it was read from a `.cullery` file. */
  isSaved?: boolean;
  /** Whether it was published without its sources. */
  isBaked?: boolean;
  /** Why each of the models that were left out could not be read. */
  skipped?: string[];
}

/** A document with the files that it was read from. */
export type Sourced = Opened & { sources: Sources };

/** Which built-in sample a project began as. Its other fields are the parameters of that workspace's sample. */
export interface Recipe {
  workspace: WorkspaceId;
  [parameter: string]: unknown;
}

/** Hears what a job is doing, and the share of that which is done. */
export type Report = (stage: string, done: number) => void;
