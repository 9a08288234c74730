// The jobs and exports of a level, as the worker, the command and the API run them.
import type { Sources } from '../../generated/files.js';
import * as wasm from '../../generated/rooms-jobs.js';
import { holdsPlugin } from '../../jobs/gather.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { Runner } from '../../jobs/runner.ts';
import { extractCell } from './plugins.ts';

export interface OpenOptions {
  /** Of a plugin: an editor id, a name or a form id. Without it, the cell with the most rooms is opened. */
  cell?: string;
}

const STAGES: Record<(wasm.RoomsJob | wasm.RoomsExport)['type'], string> = {
  analyse: 'Finding problems',
  check: 'Checking',
  generate: 'Generating rooms',
  level: 'Exporting',
  visibility: 'Tracing',
  sidecar: 'Baking',
  exportedSidecar: 'Baking',
  changes: 'Exporting',
};

export const runner = new Runner<OpenOptions, wasm.RoomsJob, wasm.RoomsExport, undefined>('rooms', wasm, {
  readsModels: true,
  stageOf: ({ type }) => STAGES[type],
  prepare(sources: Sources, { cell }: OpenOptions = {}): Sources {
    if (holdsPlugin(sources.model)) return extractCell(sources, cell);
    refuseCell(sources.model.path, cell);
    return sources;
  },
});

/** Throws if a `cell` is asked of the file called `name`, which is no plugin. */
export function refuseCell(name: string, cell: string | undefined): void {
  if (cell !== undefined) throw new Error(`${name} is not a plugin, so it has no cell “${cell}”. Leave the cell out.`);
}

/** The level of a document, ready to be culled. The caller frees it. */
export function buildLevel(parcel: Parcel): Promise<wasm.Level> {
  return runner.use(parcel, (document) => new wasm.Level(document));
}
