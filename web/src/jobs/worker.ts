// The worker keeps nothing between jobs, so ending it loses nothing.
import { expose } from 'comlink';
import * as builds from './builds.ts';
import * as engine from './engine.ts';
import * as files from './files.ts';
import * as levels from './levels.ts';
import * as masks from './masks.ts';
import { amongFiles, atUrl, type Origin } from './origins.ts';
import { folderName, isBuild, isJson } from './paths.ts';
import * as settlements from './settlements.ts';
import * as terrains from './terrains.ts';
import type { Added, Additions, Opened, Report, Source, Sources, Supplies, Wanted } from './types.ts';

const found = (supplies: Supplies, all: Source[]): Supplies<Origin> => ({
  ...supplies,
  models: supplies.models.map((file) => amongFiles(file, all)),
});

const jobs = {
  engine,
  files: {
    ...files,
    ...builds,
    ...levels,
    ...masks,
    ...settlements,
    ...terrains,
    supplyFromFiles: (
      opened: Required<Opened>,
      added: Supplies,
      all: Source[],
      report: Report,
    ): Promise<Required<Opened>> => settlements.addToSettlement(opened, found(added, all), report),
    addFromFiles: (opened: Required<Opened>, added: Additions, all: Source[]): Promise<Required<Opened>> =>
      terrains.addToTerrain(opened, { ...added, models: added.models?.map((file) => amongFiles(file, all)) }),
    dressFromFiles: (
      sources: Sources,
      wardrobe: files.GarmentFile[],
      added: Added,
      report: Report,
    ): Promise<files.Dressed> =>
      files.dress(
        sources,
        wardrobe,
        { ...added, garments: added.garments?.map((file) => amongFiles(file, added.all)) },
        report,
      ),
    furnishFromFiles: (opened: Required<Opened>, all: Source[]): Promise<Required<Opened>> =>
      builds.furnish(opened, builds.furnishingsAmong(all)),
    async openFiles(chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Opened> {
      const { supplies } = wanted;
      if (supplies) return settlements.openSettlement(folderName(chosen.path), found(supplies, all), report);
      const opened = await files.open(amongFiles(chosen, all), wanted, report);
      const biomes = wanted.opening ? all.filter(({ path }) => isJson(path)) : [];
      if (biomes.length === 1 && all.length === 2) return terrains.addToTerrain(opened, { biome: biomes[0] });
      return isBuild(chosen.path) ? builds.furnish(opened, builds.furnishingsAmong(all, wanted.bundles)) : opened;
    },
    cellsAmongFiles: (chosen: Source, all: Source[]): Promise<levels.CellSummary[]> =>
      levels.listCells(amongFiles(chosen, all)),
    openUrl: (url: string, wanted: Wanted, report: Report): Promise<Opened> =>
      files.open(atUrl(url, report), wanted, report),
  },
};

/** What the worker can do, by the wasm module that does it. */
export type Jobs = typeof jobs;

expose(jobs);
postMessage('ready');
