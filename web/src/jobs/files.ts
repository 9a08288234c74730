// files.wasm, which tells what a file is and what it refers to, and packs zips.
import init, * as wasm from '../generated/files.js';
import { starter } from './modules.ts';
import { baseName } from './paths.ts';
import { unwrap } from './sources.ts';
import type { Source } from './types.ts';

export const startFiles = starter('files', init);

export async function zip(files: Source[]): Promise<Blob> {
  return new Blob([wasm.zip(await Promise.all(files.map(unwrap)))]);
}

/** A file that a job reads once and the project does not keep, under a path that no side file has. */
export function incomingFile({ path, blob }: Source, index = 0): Source {
  return { path: `.incoming/${index}/${baseName(path)}`, blob };
}
