// The Detail workspace's jobs, for the worker, the command and the API.
import type { LodSettings } from '../../api/api.d.ts';
import * as wasm from '../../generated/detail-jobs.js';
import { withDistinctNames } from '../../jobs/batches.ts';
import { incomingFile } from '../../jobs/files.ts';
import { gather, gatherAdded } from '../../jobs/gather.ts';
import type { Origin } from '../../jobs/origins.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { stem } from '../../jobs/paths.ts';
import { Runner } from '../../jobs/runner.ts';
import { unwrapAll, wrap } from '../../jobs/sources.ts';
import type { Report, Source, Sourced, Sources } from '../../jobs/types.ts';

/** The files that a scene is opened from, or that are added to one. */
export interface SceneFiles<Model = Source> {
  models: Model[];
  policy?: Source;
  /** The file names that the models must not have. One that has gets a number. */
  takenNames?: string[];
}

export const MAX_LODS = 8;
const STAGE = 'Reducing';

export const runner = new Runner<wasm.DetailOpenOptions, wasm.DetailJob, wasm.DetailExport>('detail', wasm, {
  readsModels: true,
  stageOf: () => STAGE,
});

/** Two files hold the same model if this is the same. */
const modelName = (file: string): string => stem(file).toLowerCase();

/** One model opens as it is. Several stand side by side, in an empty one that is called `name`. */
export async function openScene(
  name: string,
  { models, policy }: SceneFiles<Origin>,
  report: Report,
): Promise<Sourced> {
  const reportStage: Report = (_, done) => report(STAGE, done);
  let opened: Sourced;
  if (models.length === 1) {
    opened = runner.open(await gather(models[0], false, report), undefined, reportStage);
  } else {
    const empty = { model: wrap({ path: `${name}.glb`, bytes: wasm.emptyModel() }), sideFiles: [] };
    const { sources, paths } = await gatherModels(empty, withDistinctNames(models, modelName));
    opened = runner.open(await unwrapAll(sources), { files: paths }, reportStage);
  }
  return policy ? addToScene(opened, { models: [], policy }, report) : opened;
}

export async function addToScene(
  before: { parcel: Parcel; sources: Sources },
  added: SceneFiles<Origin>,
  report: Report,
): Promise<Sourced> {
  const { sources, paths } = await gatherModels(
    before.sources,
    withDistinctNames(added.models, modelName, added.takenNames),
  );
  const policy = added.policy && incomingFile(added.policy);
  const job: wasm.DetailJob = { type: 'addFiles', models: paths, policy: policy?.path };
  const parcel = await runner.run(before.parcel, job, report, sources, policy ? [policy] : []);
  return { workspace: runner.workspace, parcel, sources };
}

/** Gives `before` with the models and their side files added, and the path that each model has there. */
async function gatherModels(before: Sources, models: Origin[]): Promise<{ sources: Sources; paths: string[] }> {
  const sideFiles = [...before.sideFiles];
  const paths: string[] = [];
  for (const model of models) {
    const files = await gatherAdded(model, sideFiles);
    sideFiles.push(...files);
    paths.push(files[0].path);
  }
  return { sources: { ...before, sideFiles }, paths };
}

/** Any model as a GLB, with LODs for each of its mesh nodes. */
export async function writeChains(origin: Origin, settings: LodSettings, report: Report): Promise<wasm.ChainedModel> {
  const { ratios, triangles, distances, errorLimit, pixelError, replace, layout, impostors, compress } = settings;
  const targets = ratios ? { ratios } : triangles ? { triangles } : distances && { distances };
  const limit = errorLimit === Number.POSITIVE_INFINITY ? 0 : errorLimit;
  const output = given({ layout, impostors, compress });
  const options = given({ targets, errorLimit: limit, pixelError, replace, output });
  await runner.start();
  return wasm.writeChains(await gather(origin, false, report), options, (done) => report(STAGE, done));
}

/** Any model's blocks, piles and HLOD proxies as a GLB. */
export async function writeProxies(origin: Origin, compress: boolean, report: Report): Promise<wasm.ChainedModel> {
  await runner.start();
  return wasm.writeProxies(await gather(origin, false, report), compress, (done) => report(STAGE, done));
}

/** Without the fields that are undefined, so that they get their defaults. */
function given<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}

export function summarise(parcel: Parcel): Promise<wasm.ModelSummary> {
  return runner.use(parcel, wasm.summarise);
}
