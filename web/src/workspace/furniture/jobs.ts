// The jobs that the worker, the command and the API share.
import { maxFileBytes, type Problem, type SourceFile } from '../../generated/files.js';
import * as wasm from '../../generated/furniture-jobs.js';
import { incomingFile } from '../../jobs/files.ts';
import { Runner } from '../../jobs/runner.ts';
import { unwrap, wrap } from '../../jobs/sources.ts';
import type { Report, Source, Sourced } from '../../jobs/types.ts';

/** The files that join a build. */
export interface Additions {
  /** Nexo's files, as another build has them bundled among its side files. */
  bundles?: Source[];
  /** YAML, the files of packs, and zips of either. */
  nexo?: Source[];
  placements?: Source;
}

export type Build = Pick<Sourced, 'parcel' | 'sources'>;

const STAGES: Record<(wasm.Job | wasm.Export)['type'], string> = {
  check: 'Checking',
  addFiles: 'Reading',
  placements: 'Writing',
  settings: 'Writing',
  changedFiles: 'Writing',
};

export const runner = new Runner<undefined, wasm.Job, wasm.Export, string | undefined>('furniture', wasm, {
  readsModels: false,
  stageOf: ({ type }) => STAGES[type],
});

/** Adds Nexo's files to a build, and replaces its pieces if there are placements. Sources only ever grow, for undo. */
export async function addFiles(
  { parcel, sources }: Build,
  { bundles = [], nexo = [], placements }: Additions,
  report: Report,
): Promise<Build> {
  const sideFiles = [...sources.sideFiles, ...bundles];
  const incoming = placements ? [incomingFile(placements)] : [];
  const size = [sources.model, ...sideFiles, ...nexo, ...incoming].reduce((sum, { blob }) => sum + blob.size, 0);
  if (size > maxFileBytes()) {
    throw new Error(`Those files are too large: the limit is ${maxFileBytes() >> 20} MB in all.`);
  }
  const paths = bundles.map(({ path }) => path);
  const problems: Problem[] = [];
  if (nexo.length > 0) {
    const bundle = await makeBundle(nexo);
    const path = freeBundlePath(sideFiles);
    sideFiles.push(wrap({ path, bytes: bundle.bytes }));
    paths.push(path);
    problems.push(...bundle.problems);
  }
  const grown = { ...sources, sideFiles };
  const job: wasm.Job = { type: 'addFiles', bundles: paths, placements: incoming[0]?.path, problems };
  return { parcel: await runner.run(parcel, job, report, grown, incoming), sources: grown };
}

async function makeBundle(nexo: Source[]): Promise<wasm.Bundle> {
  const files: SourceFile[] = [];
  // One at a time, since a pack has more models than a process may have files open.
  for (const file of nexo) files.push(await unwrap(file));
  return wasm.bundleNexo(files);
}

function freeBundlePath(taken: Source[]): string {
  let number = 1;
  while (taken.some(({ path }) => path === `nexo-${number}.zip`)) number++;
  return `nexo-${number}.zip`;
}
