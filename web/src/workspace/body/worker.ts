import { checkModel } from '../../generated/body-jobs.js';
import { readable } from '../../jobs/batches.ts';
import { amongFiles } from '../../jobs/origins.ts';
import type { Report, Source } from '../../jobs/types.ts';
import { serve } from '../../jobs/worker.ts';
import {
  type AttachJob,
  attach,
  type Character,
  holdOnlyClips,
  holdsMaskTextures,
  importMasks,
  type NewFiles,
  runner,
} from './jobs.ts';

/** Files that were dropped or picked. Garments and clips look for their side files among `all`. */
export interface PickedFiles extends NewFiles<Source> {
  all: Source[];
}

export interface Attached extends Character {
  /** Why each of the garments that were left out could not be read. */
  skipped: string[];
}

async function attachFiles(before: Character, job: AttachJob, picked: PickedFiles, report: Report): Promise<Attached> {
  const { all, garments = [], clips = [], textures } = picked;
  const { models, skipped } = await readable(
    garments.map((file) => amongFiles(file, all)),
    checkModel,
  );
  const files = { garments: models, clips: clips.map((file) => amongFiles(file, all)), textures };
  return { ...(await attach(before, job, files, report)), skipped };
}

const own = { attachFiles, importMasks, holdsMaskTextures, holdOnlyClips };

export type OwnJobs = typeof own;

serve(runner, own);
