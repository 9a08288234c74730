// Reads a file with those that it refers to. It needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { convert, needsConverting } from './convert.ts';
import type { Origin } from './origins.ts';
import { isHeightmap, isModel, isPlugin, isProject } from './paths.ts';
import { unwrap, wrap } from './sources.ts';
import type { Report, Source, Sources } from './types.ts';

/** Reads a file with its side files, masters or sidecars. One that `standsAlone` is not taken for a model. */
export async function gather(
  origin: Origin,
  standsAlone = false,
  report?: Report,
  mayLackMesh = false,
): Promise<wasm.Sources> {
  const { name } = origin;
  let room = wasm.maxFileBytes();
  const read = async (path: string, blob: Blob): Promise<wasm.SourceFile> => {
    room -= blob.size;
    if (room < 0) throw new Error(`${name} is too large: the limit is ${wasm.maxFileBytes() >> 20} MB in all.`);
    return unwrap({ path, blob });
  };
  const sources: wasm.Sources = { model: await read(name, await origin.read()), sideFiles: [] };
  if (isPlugin(name) && !holdsPlugin(sources.model)) {
    throw new Error(`${name} is not a Creation Kit plugin: it does not start with TES4.`);
  }
  if (!standsAlone && needsConverting(sources.model)) {
    return { ...sources, model: await convert(origin, sources.model, read, { report, mayLackMesh }) };
  }
  const { bytes } = sources.model;
  const hasSideFiles = !isArchive(sources.model) && (!standsAlone || wasm.kindOf(name, bytes, false) === 'heightmap');
  const references = hasSideFiles ? wasm.sideFiles(name, bytes) : [];
  for (const path of references) {
    const blob = await origin.beside(path, references);
    if (blob) sources.sideFiles.push(await read(path, blob));
  }
  return sources;
}

/** Reads a file that joins a project. It and its own side files lie in a folder that none of `taken` is in. */
export async function gatherAdded(origin: Origin, taken: Source[], mayLackMesh = false): Promise<Source[]> {
  const folder = freeFolder(taken);
  const { model, sideFiles } = await gather(origin, false, undefined, mayLackMesh);
  return [model, ...sideFiles].map(({ path, bytes }) => wrap({ path: folder + path, bytes }));
}

/** Puts each of `textures` where every model that refers to its path looks for it. */
export async function withTextures({ model, sideFiles }: Sources, textures: Source[]): Promise<Sources> {
  const added = new Map<string, Source>();
  for (const file of [model, ...sideFiles].filter(({ path }) => isModel(path))) {
    const folder = file === model ? '' : file.path.slice(0, file.path.lastIndexOf('/') + 1);
    const references = wasm.sideFiles(file.path, (await unwrap(file)).bytes);
    for (const { path, blob } of textures.filter(({ path }) => references.includes(path))) {
      added.set(folder + path, { path: folder + path, blob });
    }
  }
  return { model, sideFiles: [...sideFiles.filter(({ path }) => !added.has(path)), ...added.values()] };
}

export function freeFolder(taken: Source[]): string {
  return wasm.freeFolder(taken.map(({ path }) => path));
}

// An address need not end in a file's name, so the first bytes count too.

export function isArchive({ path, bytes }: wasm.SourceFile): boolean {
  return isProject(path) || (bytes[0] === 0x50 && bytes[1] === 0x4b && !isHeightmap(path));
}

export function holdsPlugin({ bytes }: wasm.SourceFile): boolean {
  return new TextDecoder().decode(bytes.subarray(0, 3)) === 'TES';
}
