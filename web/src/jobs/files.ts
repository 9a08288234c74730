// Import and export. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import type { Origin } from './origins.ts';
import { isProject } from './paths.ts';
import type { Opened, Report, Source, Sources } from './types.ts';

export type { Problem, Summary } from '../generated/files.js';
export { summarise } from '../generated/files.js';

export function load(module: WebAssembly.Module): void {
  wasm.initSync({ module });
}

/** Opens a model with its side files, or a project. */
export async function open(origin: Origin, report: Report): Promise<Required<Opened>> {
  const { name } = origin;
  const progress = (done: number): void => report('Reading', done);
  let room = wasm.mostFileBytes();
  const read = async (path: string, blob: Blob): Promise<wasm.SourceFile> => {
    room -= blob.size;
    if (room < 0) throw new Error(`${name} is too large: the limit is ${wasm.mostFileBytes() >> 20} MB in all.`);
    return unwrap({ path, blob });
  };

  const model = await read(name, await origin.read());
  // An address need not end in a file's name.
  const isZip = model.bytes[0] === 0x50 && model.bytes[1] === 0x4b;
  if (isProject(name) || (isZip && !/\.(glb|gltf|vrm|zip)$/i.test(name))) {
    const { document, sources } = wasm.openProject(name, model.bytes, progress);
    return { document, sources: wrapAll(sources) };
  }
  const sources: wasm.Sources = { model, sideFiles: [] };
  const references = wasm.sideFiles(name, model.bytes);
  for (const path of references) {
    const blob = await origin.beside(path, references);
    if (blob) sources.sideFiles.push(await read(path, blob));
  }
  return { document: wasm.openModel(sources, progress), sources: wrapAll(sources) };
}

/** Opens an autosave. */
export async function restore(stored: string, sources: Sources, report: Report): Promise<Opened> {
  return { document: wasm.restore(stored, await unwrapAll(sources), (done) => report('Reading', done)), sources };
}

/** The `.cullery` file. */
export async function saveProject(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.saveProject(document, await unwrapAll(sources))]);
}

/** The model as a GLB, without what is hidden. */
export async function exportCulled(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.exportCulled(document, await unwrapAll(sources))]);
}

/** A generated sample as a file, so that it is stored and exported like any other model. */
export async function sourcesOfSample(document: Uint8Array): Promise<Sources> {
  return wrapAll(wasm.sourcesOfSample(document));
}

async function unwrap({ path, blob }: Source): Promise<wasm.SourceFile> {
  return { path, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

async function unwrapAll({ model, sideFiles }: Sources): Promise<wasm.Sources> {
  return { model: await unwrap(model), sideFiles: await Promise.all(sideFiles.map(unwrap)) };
}

/** These blobs are our own, and outlive any change to the files on disk. */
function wrapAll({ model, sideFiles }: wasm.Sources): Sources {
  const wrap = ({ path, bytes }: wasm.SourceFile): Source => ({ path, blob: new Blob([bytes]) });
  return { model: wrap(model), sideFiles: sideFiles.map(wrap) };
}
