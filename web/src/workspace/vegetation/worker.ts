import * as wasm from '../../generated/vegetation-jobs.js';
import { readable } from '../../jobs/batches.ts';
import { open, type ReadFile, type Wanted } from '../../jobs/opening.ts';
import { amongFiles, type Origin } from '../../jobs/origins.ts';
import { isGeoJson, isJson } from '../../jobs/paths.ts';
import type { Report, Source, Sourced } from '../../jobs/types.ts';
import { serve } from '../../jobs/worker.ts';
import { type AddedFiles, addToTerrain, gatherTiles, openTerrain, runner } from './jobs.ts';

const withTiles = (first: Source, tiles: string[], all: Source[]): Origin[] =>
  [first, ...all.filter(({ path }) => tiles.includes(path))].map((file) => amongFiles(file, all));

const own = {
  /**
   * A JSON file that comes with a heightmap is its biome. That may change the rainfall, so the maps are baked last.
   * The options' `tiles` are paths among `all`.
   */
  async openFiles(
    chosen: Source,
    all: Source[],
    wanted: Wanted<wasm.OpenOptions>,
    report: Report,
  ): Promise<Sourced | ReadFile> {
    const origins = withTiles(chosen, wanted.options?.tiles ?? [], all);
    const biome = all.find(({ path }) => isJson(path));
    const clearings = all.filter(({ path }) => isGeoJson(path));
    if (!wanted.options || (!biome && clearings.length === 0 && origins.length === 1)) {
      return open(runner, origins[0], wanted, report);
    }
    const planted = await addToTerrain(
      await openTerrain(origins, wanted.options, report),
      { biome, clearings },
      report,
    );
    const parcel = await runner.run(planted.parcel, { type: 'bake' }, (_, done) => report('Reading', done));
    return { ...planted, parcel };
  },

  /** Adds those of the models that can be read. They look for their side files among `all`. */
  async addFiles(
    opened: Pick<Sourced, 'parcel' | 'sources'>,
    added: AddedFiles,
    all: Source[],
    report: Report,
  ): Promise<Sourced> {
    const origins = (added.models ?? []).map((file) => amongFiles(file, all));
    const { models, skipped } = await readable(origins, wasm.checkModel);
    return { ...(await addToTerrain(opened, { ...added, models }, report)), skipped };
  },

  /** `tiles` are paths among `all`. */
  async probeTerrain(file: Source, tiles: string[], all: Source[], reading: wasm.Reading): Promise<wasm.Probe> {
    const gathered = await gatherTiles(withTiles(file, tiles, all));
    return wasm.probeTerrain(gathered.sources, gathered.tiles, reading);
  },
};

export type OwnJobs = typeof own;

serve(runner, own);
