// Models and projects. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { fbxHoldsOnlyClips, findConverterBy } from './convert.ts';
import { freeFolder, gather, gatherUnder, holdsPlugin, isArchive } from './gather.ts';
import { extractCell } from './levels.ts';
import type { Origin } from './origins.ts';
import { applyPatch, type Json, makePatch } from './patch.ts';
import { isConvertible } from './paths.ts';
import { unwrap, unwrapAll, wrap, wrapAll } from './sources.ts';
import type { Identified, Opened, Report, Source, Sourced, Sources, Wanted, WorkspaceId } from './types.ts';

export type { GarmentFile, Problem, Summary } from '../generated/files.js';
export { summarise } from '../generated/files.js';

/** What is added to a character lies among its side files, each in a numbered folder under one of these. */
const WARDROBE = '.wardrobe/';
const TEXTURES = '.textures/';

export function load(module: WebAssembly.Module, obtainConverter: () => Promise<WebAssembly.Module>): void {
  wasm.initSync({ module });
  findConverterBy(obtainConverter);
}

/** Opens a model with its side files, one cell of a plugin, or a project. */
export async function open(origin: Origin, { purpose, cell, opening }: Wanted, report: Report): Promise<Sourced> {
  const progress = (done: number): void => report('Reading', done);
  const read = await gather(origin, purpose === 'furniture' || purpose === 'vegetation', report);
  if (opening) return { document: wasm.openTerrain(read, opening, progress), sources: wrapAll(read) };
  if (cell !== undefined && !holdsPlugin(read.model))
    throw new Error(`${origin.name} is not a plugin, so it has no cell “${cell}”. Leave the cell out.`);
  const gathered = holdsPlugin(read.model) ? extractCell(read, cell) : read;
  const { document, sources } = isArchive(gathered.model)
    ? wasm.openProject(origin.name, gathered.model.bytes, progress)
    : { document: wasm.openModel(gathered, purpose, progress), sources: gathered };
  return { document, sources: wrapAll(sources), isSaved: isArchive(gathered.model) };
}

/** Opens a file for one workspace alone. */
export async function openAs(purpose: WorkspaceId, origin: Origin, report: Report, cell?: string): Promise<Sourced> {
  const opened = await open(origin, { purpose, cell }, report);
  const found = wasm.workspaceOf(opened.document);
  if (found !== purpose) throw new Error(`${origin.name} is for the ${found} workspace, and not for ${purpose}.`);
  return opened;
}

export function identify(opened: Opened): Identified {
  return { ...opened, workspace: wasm.workspaceOf(opened.document) };
}

/** Opens an autosave. */
export async function restore(stored: string, sources: Sources, report: Report): Promise<Identified> {
  const document = wasm.restore(stored, await unwrapAll(sources), (done) => report('Reading', done));
  return identify({ document, sources, isSaved: true });
}

/** The work in `stored`, as a patch to that of a new `sample`. */
export function editsTo(sample: Uint8Array, stored: string): string {
  return JSON.stringify(makePatch(wasm.storedOf(sample) as Json, JSON.parse(stored)));
}

export async function restoreSample(sample: Uint8Array, edits: string, report: Report): Promise<Identified> {
  let stored: Json;
  try {
    stored = applyPatch(wasm.storedOf(sample) as Json, JSON.parse(edits));
  } catch {
    throw new Error("The link's edits do not fit this sample. Ask for a saved project.");
  }
  return restore(JSON.stringify(stored), await sourcesOfSample(sample), report);
}

/**
 * Reads the model again with `attached`, and with more garments, clips and textures. Each texture has the path that
 * the model knows it by. Sources only ever grow, for undo.
 */
export async function dress(
  { model, sideFiles }: Sources,
  attached: wasm.Attachments,
  added: { garments?: Origin[]; clips?: Origin[]; textures?: Source[] },
  report: Report,
): Promise<Sourced> {
  const sources = { model, sideFiles: [...sideFiles] };
  const textures = [...attached.textures];
  for (const { path, blob } of added.textures ?? []) {
    const texture = wrap(await unwrap({ path: freeFolder(TEXTURES, sources.sideFiles) + path, blob }));
    sources.sideFiles.push(texture);
    textures.push(texture.path);
  }
  const attach = async (origin: Origin, mayLackMesh: boolean): Promise<string> => {
    const files = await gatherUnder(WARDROBE, origin, sources.sideFiles, mayLackMesh);
    sources.sideFiles.push(...files);
    return files[0].path;
  };
  const wardrobe = [...attached.wardrobe];
  for (const origin of added.garments ?? []) wardrobe.push({ path: await attach(origin, false), bones: {} });
  const clips = [...attached.clips];
  for (const origin of added.clips ?? []) clips.push(await attach(origin, true));
  const document = wasm.openCharacter(await unwrapAll(sources), { wardrobe, clips, textures }, (done) =>
    report('Reading', done),
  );
  return { document, sources };
}

/** Whether each of some models has animation and no mesh. */
export async function holdOnlyClips(models: Source[]): Promise<boolean> {
  for (const model of models) {
    if (model.blob.size > wasm.maxFileBytes()) return false;
    const { path, bytes } = await unwrap(model);
    if (!(isConvertible(path) ? await fbxHoldsOnlyClips(bytes) : wasm.holdsOnlyClips(bytes))) return false;
  }
  return true;
}

/** The `.cullery` file. */
export async function saveProject(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.saveProject(document, await unwrapAll(sources))]);
}

/** The files that it would hold. */
export async function neededSources(document: Uint8Array, sources: Sources): Promise<Sources> {
  return wrapAll(wasm.neededSources(document, await unwrapAll(sources)));
}

/** The model as a GLB, without what is hidden. */
export async function exportCulled(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.exportCulled(document, await unwrapAll(sources))]);
}

/** The model as a GLB with every garment, split by which garments hide what. */
export async function exportSwappable(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.exportSwappable(document, await unwrapAll(sources))]);
}

export async function zip(files: Source[]): Promise<Blob> {
  return new Blob([wasm.zip(await Promise.all(files.map(unwrap)))]);
}

/** A generated sample as a file, so that it is stored and exported like any other model. */
export async function sourcesOfSample(document: Uint8Array): Promise<Sources> {
  return wrapAll(wasm.sourcesOfSample(document));
}
