import { checkModel } from '../../generated/detail-jobs.js';
import { type Batch, readable } from '../../jobs/batches.ts';
import { open, type ReadFile, type Wanted } from '../../jobs/opening.ts';
import { amongFiles } from '../../jobs/origins.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { folderName } from '../../jobs/paths.ts';
import type { Report, Source, Sourced, Sources } from '../../jobs/types.ts';
import { serve } from '../../jobs/worker.ts';
import { addToScene, openScene, runner, type SceneFiles } from './jobs.ts';

/** Those of the `models` that can be read. They look for their side files among `all`. */
function readableAmong(models: Source[], all: Source[]): Promise<Batch> {
  const origins = models.map((model) => amongFiles(model, all));
  return readable(origins, checkModel);
}

const own = {
  /** If the options are `SceneFiles`, it opens all of those as one scene, and else only `chosen`. */
  async openFiles(chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Sourced | ReadFile> {
    const files = wanted.options as SceneFiles | undefined;
    if (!files) return open(runner, amongFiles(chosen, all), { detectsLevels: wanted.detectsLevels }, report);
    const { models, skipped } = await readableAmong(files.models, all);
    return { ...(await openScene(folderName(chosen.path), { ...files, models }, report)), skipped };
  },

  async addFiles(parcel: Parcel, sources: Sources, added: SceneFiles, all: Source[], report: Report): Promise<Sourced> {
    const { models, skipped } = await readableAmong(added.models, all);
    return { ...(await addToScene({ parcel, sources }, { ...added, models }, report)), skipped };
  },
};

export type OwnJobs = typeof own;

serve(runner, own);
