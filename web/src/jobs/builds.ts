// What joins a build, and its exports. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { baseName, isNexoFile, isTable } from './paths.ts';
import { unwrap, unwrapAll, wrap } from './sources.ts';
import type { Furnishings, Source, Sourced } from './types.ts';

export { summariseBuild } from '../generated/files.js';

/** Adds Nexo's files to a build, and replaces its pieces if there are placements. Sources only ever grow, for undo. */
export async function furnish(
  { document, sources }: Sourced,
  { bundles = [], nexo = [], placements }: Furnishings,
): Promise<Sourced> {
  const sideFiles = [...sources.sideFiles, ...bundles];
  const added = bundles.map(({ path }) => path);
  const size = [...nexo, sources.model, ...sideFiles].reduce(
    (sum, { blob }) => sum + blob.size,
    placements?.blob.size ?? 0,
  );
  if (size > wasm.maxFileBytes())
    throw new Error(`Those files are too large: the limit is ${wasm.maxFileBytes() >> 20} MB in all.`);
  const problems: wasm.Problem[] = [];
  if (nexo.length > 0) {
    let number = 1;
    while (sideFiles.some(({ path }) => path === `nexo-${number}.zip`)) number++;
    const files: wasm.SourceFile[] = [];
    // One at a time, since a pack has more models than a process may have files open.
    for (const file of nexo) files.push(await unwrap(file));
    const bundle = wasm.bundleNexo(files);
    problems.push(...bundle.problems);
    sideFiles.push(wrap({ path: `nexo-${number}.zip`, bytes: bundle.bytes }));
    added.push(`nexo-${number}.zip`);
  }
  const grown = { ...sources, sideFiles };
  const joining = { bundles: added, placements: placements && (await unwrap(placements)), problems };
  return { document: wasm.furnish(document, await unwrapAll(grown), joining), sources: grown };
}

/** Sorts out a drop. The build keeps the `bundles` of the one before, unless the drop has Nexo's files too. */
export function furnishingsAmong(all: Source[], bundles: Source[] = []): Furnishings {
  const [tables, nexo] = [isTable, isNexoFile].map((is) => all.filter(({ path }) => is(path)));
  if (tables.length > 1) {
    const [first, second] = tables.map(({ path }) => baseName(path));
    throw new Error(`Both ${first} and ${second} could be the placements. Drop only one table at a time.`);
  }
  return { bundles: nexo.length > 0 ? [] : bundles, nexo, placements: tables[0] };
}

export async function exportPlacements(document: Uint8Array): Promise<Blob> {
  return new Blob([wasm.exportPlacements(document)]);
}

/** What differs from Nexo's files, as YAML. */
export async function exportSettings(document: Uint8Array): Promise<Blob> {
  return new Blob([wasm.exportSettings(document)]);
}
