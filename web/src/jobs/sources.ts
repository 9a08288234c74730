// Between the blobs that JavaScript keeps and the bytes that wasm reads.
import type * as wasm from '../generated/files.js';
import type { Source, Sources } from './types.ts';

export async function unwrap({ path, blob }: Source): Promise<wasm.SourceFile> {
  return { path, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

export async function unwrapAll({ model, sideFiles }: Sources): Promise<wasm.Sources> {
  return { model: await unwrap(model), sideFiles: await Promise.all(sideFiles.map(unwrap)) };
}

/** The blob is our own, and outlives any change to the file on disk. */
export function wrap({ path, bytes }: wasm.SourceFile): Source {
  return { path, blob: new Blob([bytes]) };
}

export function wrapAll({ model, sideFiles }: wasm.Sources): Sources {
  return { model: wrap(model), sideFiles: sideFiles.map(wrap) };
}
