// The cells of a Creation Kit plugin. Each function needs the runner to be started.
import { type Sources, sideFiles } from '../../generated/files.js';
import { type CellSummary, Plugin } from '../../generated/rooms-jobs.js';
import { gather } from '../../jobs/gather.ts';
import type { Origin } from '../../jobs/origins.ts';
import { baseName } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';

/** Enough of a plugin to hold its first record, which names its masters. */
const HEADER_BYTES = 4 << 20;

/** Gives `use` the cells of a plugin, which hold as much memory as its masters put in them. */
export function withPlugin<Result>(sources: Sources, use: (plugin: Plugin) => Result): Result {
  const plugin = new Plugin(sources);
  try {
    return use(plugin);
  } finally {
    plugin.free();
  }
}

export async function listCells(origin: Origin): Promise<CellSummary[]> {
  return withPlugin(await gather(origin), (plugin) => plugin.cells());
}

/** The index of the cell that has this editor id, name or form id or, with none given, the most rooms. */
export function findCell(file: string, cells: CellSummary[], wanted?: string): number {
  if (cells.length === 0) throw new Error(`${file} has no cells, so there is no level in it.`);
  if (wanted === undefined) return cells.indexOf([...cells].sort(bySize)[0]);
  const text = wanted.trim().toLowerCase();
  const keys: ((cell: CellSummary) => boolean)[] = [
    ({ editorId }) => editorId?.toLowerCase() === text,
    ({ formId }) => formId.toLowerCase() === text.replace(/^0x/, '').padStart(8, '0'),
    ({ name }) => name?.toLowerCase() === text,
  ];
  const found = keys.map((is) => cells.filter(is)).find((some) => some.length > 0) ?? [];
  if (found.length === 1) return cells.indexOf(found[0]);
  if (found.length === 0) throw new Error(`${file} has no cell “${wanted}”. Give an editor id, a name or a form id.`);
  throw new Error(
    `${file} has ${found.length} cells “${wanted}”. Give a form id: ${found.map(({ formId }) => formId).join(', ')}.`,
  );
}

function bySize(a: CellSummary, b: CellSummary): number {
  return b.rooms - a.rooms || b.objects - a.objects;
}

/** One cell as a model, which needs neither the plugin nor its masters any more. */
export function extractCell(sources: Sources, wanted?: string): Sources {
  return withPlugin(sources, (plugin) => plugin.extract(findCell(sources.model.path, plugin.cells(), wanted)));
}

/** The names, in lower case, of the masters of some plugins. One that cannot be read says so when it is opened. */
export async function listMasters(plugins: Source[]): Promise<string[]> {
  const read = async ({ path, blob }: Source): Promise<string[]> =>
    sideFiles(baseName(path), new Uint8Array(await blob.slice(0, HEADER_BYTES).arrayBuffer()));
  const lists = await Promise.all(plugins.map((plugin) => read(plugin).catch(() => [])));
  return lists.flat().map((name) => name.toLowerCase());
}
