// The worker keeps nothing between jobs, so ending it loses nothing.
import { expose } from 'comlink';
import { type Batch, readable } from './batches.ts';
import type { Attachments } from './body-state.ts';
import * as builds from './builds.ts';
import * as engine from './engine.ts';
import * as files from './files.ts';
import * as levels from './levels.ts';
import * as masks from './masks.ts';
import { amongFiles, atUrl } from './origins.ts';
import { folderName, isBuild, isJson } from './paths.ts';
import * as settlements from './settlements.ts';
import * as terrains from './terrains.ts';
import type {
  Added,
  Additions,
  Identified,
  Opened,
  Report,
  Source,
  Sourced,
  Sources,
  Supplies,
  Wanted,
} from './types.ts';

/** Runs `job` on those of `models` that can be read. They look for their side files among `all`. */
async function withReadable(
  models: Source[] | undefined,
  all: Source[],
  job: (models: Batch['models']) => Promise<Sourced>,
): Promise<Sourced> {
  const batch = await readable(models?.map((file) => amongFiles(file, all)) ?? []);
  return { ...(await job(batch.models)), skipped: batch.skipped };
}

async function openFiles(chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Opened> {
  const { supplies } = wanted;
  if (supplies) {
    return withReadable(supplies.models, all, (models) =>
      settlements.openSettlement(folderName(chosen.path), { ...supplies, models }, report),
    );
  }
  const opened = await files.open(amongFiles(chosen, all), wanted, report);
  const biome = wanted.opening && all.find(({ path }) => isJson(path));
  if (biome) return terrains.addToTerrain(opened, { biome });
  return isBuild(chosen.path) ? builds.furnish(opened, builds.furnishingsAmong(all, wanted.bundles)) : opened;
}

const jobs = {
  engine,
  files: {
    ...files,
    ...builds,
    ...levels,
    ...masks,
    ...settlements,
    ...terrains,
    supplyFromFiles: (opened: Sourced, added: Supplies, all: Source[], report: Report): Promise<Sourced> =>
      withReadable(added.models, all, (models) => settlements.addToSettlement(opened, { ...added, models }, report)),
    addFromFiles: (opened: Sourced, added: Additions, all: Source[]): Promise<Sourced> =>
      withReadable(added.models, all, (models) => terrains.addToTerrain(opened, { ...added, models })),
    dressFromFiles: (sources: Sources, attached: Attachments, added: Added, report: Report): Promise<Sourced> => {
      const clips = added.clips?.map((file) => amongFiles(file, added.all));
      return withReadable(added.garments, added.all, (garments) =>
        files.dress(sources, attached, { ...added, garments, clips }, report),
      );
    },
    furnishFromFiles: (opened: Sourced, all: Source[]): Promise<Sourced> =>
      builds.furnish(opened, builds.furnishingsAmong(all)),
    openFiles: async (chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Identified> =>
      files.identify(await openFiles(chosen, all, wanted, report)),
    cellsAmongFiles: (chosen: Source, all: Source[]): Promise<levels.CellSummary[]> =>
      levels.listCells(amongFiles(chosen, all)),
    openUrl: async (url: string, wanted: Wanted, report: Report): Promise<Identified> =>
      files.identify(await files.open(atUrl(url, report), wanted, report)),
  },
};

/** What the worker can do, by the wasm module that does it. */
export type Jobs = typeof jobs;

expose(jobs);
postMessage('ready');
