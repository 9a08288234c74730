// Heightmaps, what joins a terrain, and its exports. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { gather, gatherUnder } from './gather.ts';
import { amongFiles, type Origin } from './origins.ts';
import { unwrap, unwrapAll, wrap } from './sources.ts';
import type { Additions, Opened, Report, Source } from './types.ts';

export type { Encoding, Export, Opening, Probe, Reading, Target } from '../generated/files.js';

/** Models and maps lie among the heightmap's side files, each in a numbered folder under one of these. */
const [PLANTS, MAPS] = ['.plants/', '.maps/'];

export type Exported = Omit<wasm.Exported, 'file'> & { file: Source };

export async function probeTerrain(file: Source, reading: wasm.Reading): Promise<wasm.Probe> {
  return wasm.probeTerrain((await gather(amongFiles(file, []), true)).model, reading);
}

/** Sources only ever grow, for undo. */
export async function addToTerrain(
  { document, sources }: Required<Opened>,
  added: Additions<Origin>,
): Promise<Required<Opened>> {
  const sideFiles = [...sources.sideFiles];
  const keep = async (parent: string, origin: Origin): Promise<string> => {
    const files = await gatherUnder(parent, origin, sideFiles);
    sideFiles.push(...files);
    return files[0].path;
  };
  const [models, maps]: [string[], wasm.OwnMap[]] = [[], []];
  for (const model of added.models ?? []) models.push(await keep(PLANTS, model));
  for (const { file, name, range } of added.maps ?? [])
    maps.push({ name, range, path: await keep(MAPS, amongFiles(file, [])) });
  const [biome, mask] = await Promise.all([added.biome, added.mask].map((file) => file && unwrap(file)));
  const grown = { ...sources, sideFiles };
  return {
    document: wasm.addToTerrain(document, await unwrapAll(grown), { ...added, biome, mask, models, maps }),
    sources: grown,
  };
}

export async function exportPlanting(document: Uint8Array, request: wasm.Export, report: Report): Promise<Exported> {
  const exported = wasm.exportPlanting(document, request, (done) => report('Planting', done));
  return { ...exported, file: wrap(exported.file) };
}
