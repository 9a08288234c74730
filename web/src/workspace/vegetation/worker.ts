import * as wasm from '../../generated/vegetation-jobs.js';
import { readable } from '../../jobs/batches.ts';
import { gather } from '../../jobs/gather.ts';
import { open, type ReadFile, type Wanted } from '../../jobs/opening.ts';
import { amongFiles } from '../../jobs/origins.ts';
import { isJson } from '../../jobs/paths.ts';
import type { Report, Source, Sourced } from '../../jobs/types.ts';
import { serve } from '../../jobs/worker.ts';
import { type AddedFiles, addToTerrain, openTerrain, runner } from './jobs.ts';

const own = {
  /** A JSON file that comes with a heightmap is its biome. That may change the rainfall, so the maps are baked last. */
  async openFiles(
    chosen: Source,
    all: Source[],
    wanted: Wanted<wasm.OpenOptions>,
    report: Report,
  ): Promise<Sourced | ReadFile> {
    const origin = amongFiles(chosen, all);
    const biome = all.find(({ path }) => isJson(path));
    if (!wanted.options || !biome) return open(runner, origin, wanted, report);
    const planted = await addToTerrain(await openTerrain(origin, wanted.options, report), { biome }, report);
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

  async probeTerrain(file: Source, all: Source[], reading: wasm.Reading): Promise<wasm.Probe> {
    return wasm.probeTerrain(await gather(amongFiles(file, all), true), reading);
  },
};

export type OwnJobs = typeof own;

serve(runner, own);
