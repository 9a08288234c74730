// Settlements, what joins them, and their exports. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { withDistinctNames } from './batches.ts';
import { gather, gatherUnder } from './gather.ts';
import type { Origin } from './origins.ts';
import { stem } from './paths.ts';
import { unwrap, unwrapAll, wrap } from './sources.ts';
import type { Report, Source, Sourced, Sources, Supplies } from './types.ts';

export type { Chaining, ChainReport } from '../generated/files.js';

/** Models lie among the settlement's side files, each in a numbered folder under this. */
const MODELS = '.models/';

/** Two files are one model to a settlement if this is the same. */
const modelName = (file: string): string => stem(file).toLowerCase();

const reducing =
  (report: Report) =>
  (done: number): void =>
    report('Reducing', done);

/** One model opens as it is. Several stand side by side, in an empty one that is called `name`. */
export async function openSettlement(
  name: string,
  { models, policy }: Supplies<Origin>,
  report: Report,
): Promise<Sourced> {
  const own = models.length === 1 ? await gather(models[0], false, report) : undefined;
  const model = wrap(own?.model ?? { path: `${name}.glb`, bytes: wasm.bareModel() });
  const [sources, files] = await withModels(
    { model, sideFiles: own?.sideFiles.map(wrap) ?? [] },
    own ? [] : withDistinctNames(models, modelName),
  );
  const opened = { document: wasm.openSettlement(await unwrapAll(sources), files, reducing(report)), sources };
  return policy ? addToSettlement(opened, { models: [], policy }, report) : opened;
}

export async function addToSettlement(
  { document, sources: before }: Sourced,
  added: Supplies<Origin>,
  report: Report,
): Promise<Sourced> {
  const [sources, models] = await withModels(before, withDistinctNames(added.models, modelName, added.takenNames));
  const supplies = { models, policy: added.policy && (await unwrap(added.policy)) };
  return { document: wasm.addToSettlement(document, await unwrapAll(sources), supplies, reducing(report)), sources };
}

/** Gives the models' paths too. Sources only ever grow, for undo. */
async function withModels(sources: Sources, models: Origin[]): Promise<[Sources, string[]]> {
  const sideFiles: Source[] = [...sources.sideFiles];
  const paths: string[] = [];
  for (const model of models) {
    const files = await gatherUnder(MODELS, model, sideFiles);
    sideFiles.push(...files);
    paths.push(files[0].path);
  }
  return [{ ...sources, sideFiles }, paths];
}

/** Any model as a GLB, with coarser siblings for each of its mesh nodes. */
export async function chain(origin: Origin, chaining: wasm.Chaining, report: Report): Promise<wasm.Chained> {
  return wasm.chain(await gather(origin, false, report), chaining, reducing(report));
}

export async function exportChains(document: Uint8Array, sources: Sources, report: Report): Promise<Blob> {
  return new Blob([wasm.exportChains(document, await unwrapAll(sources), reducing(report))]);
}

export async function exportProxies(document: Uint8Array, report: Report): Promise<Blob> {
  return new Blob([wasm.exportProxies(document, reducing(report))]);
}

export async function exportPolicy(document: Uint8Array): Promise<Blob> {
  return new Blob([wasm.exportPolicy(document)]);
}
