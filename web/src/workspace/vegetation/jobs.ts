// Heightmaps and what joins a terrain, for the worker, the command and the API. Start the runner first.
import { maxFileBytes } from '../../generated/files.js';
import * as wasm from '../../generated/vegetation-jobs.js';
import { withDistinctNames } from '../../jobs/batches.ts';
import { incomingFile } from '../../jobs/files.ts';
import { gather, gatherAdded, isArchive } from '../../jobs/gather.ts';
import { openAs } from '../../jobs/opening.ts';
import { amongFiles, type Origin } from '../../jobs/origins.ts';
import { Runner } from '../../jobs/runner.ts';
import { unwrap, wrap } from '../../jobs/sources.ts';
import type { Report, Source, Sourced } from '../../jobs/types.ts';

export const runner = new Runner<wasm.OpenOptions, wasm.Job, wasm.Export, wasm.ExportReport>('vegetation', wasm, {
  readsModels: false,
  stageOf(work: wasm.Job | wasm.Export): string {
    if ('target' in work) return 'Planting';
    return work.type === 'bake' ? 'Baking' : 'Reading';
  },
});

/** A map with its name, and what its black and its white stand for. */
export type MapFile = { file: Source; name: string; range: [number, number] };

/** What joins a terrain, as files that are yet to be read. */
export interface AddedFiles<Model = Source> extends Pick<wasm.Additions, 'waterLevel' | 'climate' | 'geology'> {
  preset?: wasm.Preset;
  biome?: Source;
  mask?: Source;
  /** A model that no species names becomes a variant of `species`, or else a species of its own. */
  models?: Model[];
  /** The names of the project's models that no new one may replace. */
  takenNames?: string[];
  species?: number;
  maps?: MapFile[];
  /** GeoJSON files of ground to keep clear. */
  clearings?: Source[];
  /** GeoJSON files whose lines become rivers. */
  rivers?: Source[];
  /** Whether their x and z count from the north-west corner, on a terrain that is on no map. */
  fromCorner?: boolean;
  seed?: number;
}

const PRESETS = ['temperate', 'alpine', 'arid'] as const;

/** The preset that `biome` names, or else the file that it is. A bare word that is neither was meant for a preset. */
export async function presetOrFile<Input>(
  biome: Input | undefined,
  read: (file: Input) => Promise<Source>,
): Promise<Pick<AddedFiles, 'preset' | 'biome'>> {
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

/** How a heightmap is read, by the names that the command and the API have for it. */
export interface ReadingOptions extends Pick<wasm.Reading, 'encoding' | 'byteOrder' | 'crop'> {
  downsample?: number;
  rawWidth?: number;
  rawBits?: number;
}

export function readingOf({ encoding, byteOrder, rawWidth, rawBits, crop, downsample }: ReadingOptions): wasm.Reading {
  return { encoding, byteOrder, width: rawWidth, bits: rawBits, crop, stride: downsample };
}

/** A heightmap with its sidecars. Any further `origins` are its neighbouring tiles, and `tiles` has their paths. */
export async function gatherTiles([first, ...others]: Origin[]): Promise<{ sources: wasm.Sources; tiles: string[] }> {
  const sources = await gather(first, true);
  const added: Source[] = [];
  const tiles: string[] = [];
  for (const origin of others) {
    const files = await gatherAdded(origin, added);
    added.push(...files);
    tiles.push(files[0].path);
    if (added.reduce((sum, { blob }) => sum + blob.size, sources.model.bytes.length) > maxFileBytes()) {
      throw new Error(`Those tiles are too large: the limit is ${maxFileBytes() >> 20} MB in all.`);
    }
  }
  sources.sideFiles.push(...(await Promise.all(added.map(unwrap))));
  return { sources, tiles };
}

/** Opens a heightmap or its tiles, whose maps are then left for an export to bake, or a project that has one. */
export async function openTerrain(origins: Origin[], options: wasm.OpenOptions, report: Report): Promise<Sourced> {
  const { sources, tiles } = await gatherTiles(origins);
  if (!isArchive(sources.model)) return runner.open(sources, { ...options, tiles, skipBake: true }, report);
  if (tiles.length > 0 || options.reading?.crop || options.reading?.stride) {
    throw new Error('A project has its own terrain. Leave out the other tiles, the crop and the downsampling.');
  }
  if (options.size !== undefined || options.heights) {
    throw new Error('A project has its own size and heights. Leave out the size and the height range.');
  }
  return openAs(runner, amongFiles(wrap(sources.model), []), undefined, report);
}

/** Models and maps join the sources. A biome, a mask and clearings become a part of the work, and their files are not kept. */
export async function addToTerrain(
  { parcel, sources }: Pick<Sourced, 'parcel' | 'sources'>,
  added: AddedFiles<Origin>,
  report: Report,
): Promise<Sourced> {
  const sideFiles = [...sources.sideFiles];
  const keep = async (origin: Origin): Promise<string> => {
    const files = await gatherAdded(origin, sideFiles);
    sideFiles.push(...files);
    return files[0].path;
  };
  const incoming: Source[] = [];
  const borrow = (file: Source | undefined): string | undefined => {
    if (!file) return undefined;
    const borrowed = incomingFile(file, incoming.length);
    incoming.push(borrowed);
    return borrowed.path;
  };

  const models: string[] = [];
  for (const model of withDistinctNames(added.models ?? [], String, added.takenNames)) models.push(await keep(model));
  const maps: wasm.UserMap[] = [];
  for (const { file, name, range } of added.maps ?? [])
    maps.push({ name, range, path: await keep(amongFiles(file, [])) });
  const { preset, species, seed, waterLevel, climate = [], geology = [], fromCorner = false } = added;
  const additions: wasm.Additions = {
    preset,
    species,
    seed,
    models,
    maps,
    biome: borrow(added.biome),
    mask: borrow(added.mask),
    clearings: (added.clearings ?? []).flatMap((file) => borrow(file) ?? []),
    rivers: (added.rivers ?? []).flatMap((file) => borrow(file) ?? []),
    fromCorner,
    waterLevel,
    climate,
    geology,
  };

  const grown = { ...sources, sideFiles };
  const result = await runner.run(parcel, { type: 'add', additions }, report, grown, incoming);
  return { workspace: runner.workspace, parcel: result, sources: grown };
}
