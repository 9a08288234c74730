import type { WorldArea } from '../../generated/furniture-jobs.js';
import { open, type ReadFile, type Wanted } from '../../jobs/opening.ts';
import { amongFiles } from '../../jobs/origins.ts';
import { baseName, isBuild, isNexoFile, isTable } from '../../jobs/paths.ts';
import type { Report, Source, Sourced } from '../../jobs/types.ts';
import { serve } from '../../jobs/worker.ts';
import { type Additions, addFiles, type Build, runner } from './jobs.ts';
import { chooseWorld, cutOut, drawRegions, outline, type WorldOutline, withWorlds } from './world.ts';

/** What the studio says of a build that is dropped. */
export interface DropOptions {
  /** Nexo's files, as the build that was open before has them. */
  bundles?: Source[];
}

/** Sorts out a drop. The build keeps the `bundles` of the one before, unless the drop has Nexo's files too. */
function additionsAmong(all: Source[], bundles: Source[] = []): Additions {
  const tables = all.filter(({ path }) => isTable(path));
  const nexo = all.filter(({ path }) => isNexoFile(path));
  if (tables.length > 1) {
    const [first, second] = tables.map(({ path }) => baseName(path));
    throw new Error(`Both ${first} and ${second} could be the placements. Drop only one table at a time.`);
  }
  return { bundles: nexo.length > 0 ? [] : bundles, nexo, placements: tables[0] };
}

/** A build takes Nexo's files and the placements from the same drop. */
async function openFiles(
  chosen: Source,
  all: Source[],
  { options, detectsLevels }: Wanted<DropOptions>,
  report: Report,
): Promise<Sourced | ReadFile> {
  const opened = await open(runner, amongFiles(chosen, all), { detectsLevels }, report);
  if (!('parcel' in opened && isBuild(chosen.path))) return opened;
  return { workspace: opened.workspace, ...(await addFiles(opened, additionsAmong(all, options?.bundles), report)) };
}

function addDropped(build: Build, all: Source[], report: Report): Promise<Build> {
  return addFiles(build, additionsAmong(all), report);
}

const own = {
  openFiles,
  addDropped,
  listWorlds: (files: Source[]): Promise<WorldOutline[]> => withWorlds(files, (worlds) => worlds.map(outline)),
  drawRegions: (
    files: Source[],
    name: string,
    regions: WorldOutline['regions'],
    report: Report,
  ): Promise<Uint8Array[]> => withWorlds(files, (worlds) => drawRegions(chooseWorld(worlds, name), regions, report)),
  cutOutArea: (files: Source[], name: string, area: WorldArea, report: Report): Promise<Source> =>
    withWorlds(files, (worlds) => cutOut(chooseWorld(worlds, name), area, report)),
};
export type OwnJobs = typeof own;

serve(runner, own);
