// Plugins, and the exports of a level. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { gather } from './gather.ts';
import type { Origin } from './origins.ts';
import { baseName } from './paths.ts';
import { unwrapAll } from './sources.ts';
import type { Report, Source, Sources } from './types.ts';

export type { CellSummary } from '../generated/files.js';

/** Far more than any plugin's own record, which names its masters. */
const HEADER_BYTES = 4 << 20;

/** Gives `use` the cells of a plugin, which hold as much memory as its masters put in them. */
export function withPlugin<Result>(sources: wasm.Sources, use: (plugin: wasm.Plugin) => Result): Result {
  const plugin = new wasm.Plugin(sources);
  try {
    return use(plugin);
  } finally {
    plugin.free();
  }
}

export async function listCells(origin: Origin): Promise<wasm.CellSummary[]> {
  return withPlugin(await gather(origin), (plugin) => plugin.cells());
}

/** The place of the cell that has this editor id, name or form id or, with none given, the most rooms. */
export function findCell(file: string, cells: wasm.CellSummary[], wanted?: string): number {
  if (cells.length === 0) throw new Error(`${file} has no cells, so there is no level in it.`);
  if (wanted === undefined) return cells.indexOf([...cells].sort(byInterest)[0]);
  const text = wanted.trim().toLowerCase();
  const keys: ((cell: wasm.CellSummary) => boolean)[] = [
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

function byInterest(a: wasm.CellSummary, b: wasm.CellSummary): number {
  return b.rooms - a.rooms || b.objects - a.objects;
}

/** One cell as a model, which needs neither the plugin nor its masters any more. */
export function extractCell(sources: wasm.Sources, wanted?: string): wasm.Sources {
  return withPlugin(sources, (plugin) => plugin.extract(findCell(sources.model.path, plugin.cells(), wanted)));
}

/** The names, in lower case, of the masters of some plugins. One that cannot be read says so when it is opened. */
export async function mastersOf(plugins: Source[]): Promise<string[]> {
  const read = async ({ path, blob }: Source): Promise<string[]> =>
    wasm.sideFiles(baseName(path), new Uint8Array(await blob.slice(0, HEADER_BYTES).arrayBuffer()));
  const lists = await Promise.all(plugins.map((plugin) => read(plugin).catch(() => [])));
  return lists.flat().map((name) => name.toLowerCase());
}

/** The level as a GLB, with its rooms and portals in the naming that it is read by. */
export async function exportLevel(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.exportLevel(document, await unwrapAll(sources))]);
}

export async function exportVisibility(document: Uint8Array, report: Report): Promise<Blob> {
  return new Blob([wasm.exportVisibility(document, (done) => report('Tracing', done))]);
}

/** The edits to a plugin's cell, as CSV. */
export async function exportChanges(document: Uint8Array, sources: Sources): Promise<Blob> {
  return new Blob([wasm.exportChanges(document, await unwrapAll(sources))]);
}
