// The worker keeps nothing between jobs, so ending it loses nothing.
import { expose } from 'comlink';
import type { Attachments } from './body-state.ts';
import * as builds from './builds.ts';
import * as engine from './engine.ts';
import * as files from './files.ts';
import * as levels from './levels.ts';
import * as masks from './masks.ts';
import { amongFiles, atUrl, type Origin } from './origins.ts';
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

const found = (supplies: Supplies, all: Source[]): Supplies<Origin> => ({
  ...supplies,
  models: supplies.models.map((file) => amongFiles(file, all)),
});

async function openFiles(chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Opened> {
  const { supplies } = wanted;
  if (supplies) return settlements.openSettlement(folderName(chosen.path), found(supplies, all), report);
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
      settlements.addToSettlement(opened, found(added, all), report),
    addFromFiles: (opened: Sourced, added: Additions, all: Source[]): Promise<Sourced> =>
      terrains.addToTerrain(opened, { ...added, models: added.models?.map((file) => amongFiles(file, all)) }),
    dressFromFiles: (sources: Sources, attached: Attachments, added: Added, report: Report): Promise<files.Dressed> => {
      const [garments, clips] = [added.garments, added.clips].map((list) =>
        list?.map((file) => amongFiles(file, added.all)),
      );
      return files.dress(sources, attached, { ...added, garments, clips }, report);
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
