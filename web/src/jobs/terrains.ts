// Heightmaps, what joins a terrain, and its exports. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { withDistinctNames } from './batches.ts';
import { openAs } from './files.ts';
import { gather, gatherUnder, isArchive } from './gather.ts';
import { amongFiles, type Origin } from './origins.ts';
import { unwrap, unwrapAll, wrap, wrapAll } from './sources.ts';
import type { Additions, Report, Source, Sourced } from './types.ts';

export type { Encoding, Export, Opening, Probe, Reading, Target } from '../generated/files.js';

/** Models and maps lie among the heightmap's side files, each in a numbered folder under one of these. */
const PLANTS = '.plants/';
const MAPS = '.maps/';

const PRESETS = ['temperate', 'alpine', 'arid'] as const;

/** The preset that `biome` names, or else the file that it is. A bare word that is neither was meant for a preset. */
export async function presetOrFile<Input>(
  biome: Input | undefined,
  read: (file: Input) => Promise<Source>,
): Promise<Pick<Additions, 'preset' | 'biome'>> {
  if (biome === undefined) return {};
  const word = typeof biome === 'string' && /^[\w ]+$/.test(biome) ? biome.trim().toLowerCase() : undefined;
  const preset = PRESETS.find((name) => name === word);
  if (preset) return { preset };
  try {
    return { biome: await read(biome) };
  } catch (error) {
    throw word ? new Error(`The biome “${biome}” is no file, and no preset. Those are ${PRESETS.join(', ')}.`) : error;
  }
}

export type Exported = Omit<wasm.Exported, 'file'> & { file: Source };

/** As the command and the API name them. */
export interface ReadingOptions extends Pick<wasm.Reading, 'encoding' | 'byteOrder'> {
  rawWidth?: number;
  rawBits?: number;
}

export function readingOf({ encoding, byteOrder, rawWidth, rawBits }: ReadingOptions): wasm.Reading {
  return { encoding, byteOrder, width: rawWidth, bits: rawBits };
}

export async function probeTerrain(file: Source, all: Source[], reading: wasm.Reading): Promise<wasm.Probe> {
  return wasm.probeTerrain(await gather(amongFiles(file, all), true), reading);
}

/** Opens a heightmap, or a project that has one. */
export async function openGround(origin: Origin, opening: wasm.Opening, report: Report): Promise<Sourced> {
  const sources = await gather(origin, true);
  if (!isArchive(sources.model)) {
    return {
      document: wasm.openTerrain(sources, opening, (done) => report('Reading', done)),
      sources: wrapAll(sources),
    };
  }
  if (opening.size !== undefined || opening.heights)
    throw new Error('A project has its own size and heights. Leave out the size and the height range.');
  return openAs('vegetation', amongFiles(wrap(sources.model), []), report);
}

/** Sources only ever grow, for undo. */
export async function addToTerrain({ document, sources }: Sourced, added: Additions<Origin>): Promise<Sourced> {
  const sideFiles = [...sources.sideFiles];
  const keep = async (parent: string, origin: Origin): Promise<string> => {
    const files = await gatherUnder(parent, origin, sideFiles);
    sideFiles.push(...files);
    return files[0].path;
  };
  const models: string[] = [];
  const maps: wasm.OwnMap[] = [];
  for (const model of withDistinctNames(added.models ?? [], String, added.takenNames))
    models.push(await keep(PLANTS, model));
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
