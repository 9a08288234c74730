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
}

/** Hears what a job is doing, and the share of that which is done. */
export type Report = (stage: string, done: number) => void;

/** Files that join an open project. Garments look for their side files among `all`. */
export interface Added {
  garments?: Source[];
  sideFiles?: Source[];
  all: Source[];
}
