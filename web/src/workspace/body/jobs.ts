// What the worker, the command and the API share.
import * as wasm from '../../generated/body-jobs.js';
import { maxFileBytes, type Problem } from '../../generated/files.js';
import { fbxHoldsOnlyClips } from '../../jobs/convert.ts';
import { incomingFile } from '../../jobs/files.ts';
import { freeFolder, gatherAdded } from '../../jobs/gather.ts';
import type { Origin } from '../../jobs/origins.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { baseName, isConvertible } from '../../jobs/paths.ts';
import { Runner } from '../../jobs/runner.ts';
import { unwrap, wrap } from '../../jobs/sources.ts';
import type { Report, Source, Sources } from '../../jobs/types.ts';

export type AttachJob = Extract<wasm.Job, { type: 'attach' }>;
export type ImportJob = Extract<wasm.Job, { type: 'importMasks' }>;

/** A document with the files that it was read from. */
export interface Character {
  parcel: Parcel;
  sources: Sources;
}

/** Files that join a character. Each texture has the path that the model knows it by. */
export interface NewFiles<Model = Origin> {
  garments?: Model[];
  clips?: Model[];
  textures?: Source[];
}

export interface ImportedMasks {
  parcel: Parcel;
  count: number;
  problems: Problem[];
}

const STAGES: Record<string, string> = { auto: 'Masking', check: 'Checking' };

export const runner = new Runner<wasm.OpenOptions, wasm.Job, wasm.Export, wasm.Textures>('body', wasm, {
  readsModels: true,
  stageOf: ({ type }) => STAGES[type] ?? 'Reading',
});

/** Runs `job` with `files` among what it adds. Sources only ever grow, for undo. */
export async function attach(before: Character, job: AttachJob, files: NewFiles, report: Report): Promise<Character> {
  const sideFiles = [...before.sources.sideFiles];
  const textures: string[] = [];
  for (const { path, blob } of files.textures ?? []) {
    const texture = wrap(await unwrap({ path: freeFolder(sideFiles) + path, blob }));
    sideFiles.push(texture);
    textures.push(texture.path);
  }
  const addModel = async (origin: Origin, mayLackMesh: boolean): Promise<string> => {
    const gathered = await gatherAdded(origin, sideFiles, mayLackMesh);
    sideFiles.push(...gathered);
    return gathered[0].path;
  };
  const wardrobe = [...(job.added?.wardrobe ?? [])];
  for (const origin of files.garments ?? []) wardrobe.push({ path: await addModel(origin, false), bones: {} });
  const clips: string[] = [];
  for (const origin of files.clips ?? []) clips.push(await addModel(origin, true));

  const sources = { model: before.sources.model, sideFiles };
  return {
    parcel: await runner.run(before.parcel, { ...job, added: { wardrobe, clips, textures } }, report, sources),
    sources,
  };
}

/** Runs `job` on `files`: one JSON file, or any number of PNGs and zips of them. */
export async function importMasks(before: Parcel, job: ImportJob, files: Source[]): Promise<ImportedMasks> {
  const large = files.find(({ blob }) => blob.size > maxFileBytes());
  if (large) throw new Error(`${baseName(large.path)} is too large: the limit is ${maxFileBytes() >> 20} MB.`);
  const incoming = files.map(({ path, blob }, index) => incomingFile({ path: baseName(path), blob }, index));
  // The job reads none of the project's own files.
  const noSources: Sources = { model: { path: '', blob: new Blob() }, sideFiles: [] };
  const paths = incoming.map(({ path }) => path);
  const parcel = await runner.run(before, { ...job, paths }, () => {}, noSources, incoming);
  return { parcel, ...(await runner.use(parcel, wasm.describeImport)) };
}

/** Whether a zip is one of mask textures, and not a project. */
export async function holdsMaskTextures(zip: Source): Promise<boolean> {
  return zip.blob.size <= maxFileBytes() && wasm.holdsMaskTextures((await unwrap(zip)).bytes);
}

/** Whether each of some models has animation and no mesh. */
export async function holdOnlyClips(models: Source[]): Promise<boolean> {
  for (const model of models) {
    if (model.blob.size > maxFileBytes()) return false;
    const { path, bytes } = await unwrap(model);
    if (!(isConvertible(path) ? await fbxHoldsOnlyClips(bytes) : wasm.holdsOnlyClips(bytes))) return false;
  }
  return true;
}
