import type { CellSummary } from '../../generated/rooms-jobs.js';
import { amongFiles } from '../../jobs/origins.ts';
import type { Source } from '../../jobs/types.ts';
import { serve } from '../../jobs/worker.ts';
import { runner } from './jobs.ts';
import { listCells, listMasters } from './plugins.ts';

const own = {
  listMasters,
  /** The cells of `plugin`, which looks for its masters among `all`. */
  listCells: (plugin: Source, all: Source[]): Promise<CellSummary[]> => listCells(amongFiles(plugin, all)),
};

export type OwnJobs = typeof own;

serve(runner, own);
