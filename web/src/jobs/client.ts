// The page's side of the workers.
import { proxy, type Remote, wrap } from 'comlink';
import { RELEASE } from '../generated/release.ts';
import { URLS } from '../generated/worker-urls.ts';
import { compile } from './modules.ts';
import { atUrl } from './origins.ts';
import type { Parcel } from './parcel.ts';
import type { Reader } from './reader.ts';
import { ofThisRelease, UPDATED } from './release.ts';
import type { Helpers } from './runner.ts';
import type { Sampler } from './sampler.ts';
import type { Opened, Recipe, Report } from './types.ts';
import type { WorkerJobs } from './worker.ts';
import type { WorkspaceId } from './workspaces.ts';

/** How a job is followed and cancelled. */
export interface Task {
  signal?: AbortSignal;
  report?: Report;
}

/** A workspace's worker as the page sees it, with the jobs that are its `Own`. */
export type Jobs<Own = unknown> = Remote<WorkerJobs & Own>;

interface RemoteWorker<Api> {
  script: string;
  /** Aborting it ends the worker. */
  lifetime: AbortController;
  api: Remote<Api>;
  ready: Promise<void>;
}

/** More threads than this gain little, since each has a fixed cost. */
const CORES = Math.min(globalThis.navigator?.hardwareConcurrency ?? 1, 16);
/** A larger file goes to the jobs, which know the limits. */
const MAX_READER_BYTES = 256e6;

/** Workers of one workspace that have finished a job, kept with their decoded assets for the next. */
let idle: RemoteWorker<WorkerJobs>[] = [];
/** Wasm memory never shrinks, so a worker that has read a large file is ended when no job follows. */
const IDLE_MILLISECONDS = 30_000;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function createWorker(url: URL): Worker {
  if (url.origin === location.origin) return new Worker(url, { type: 'module' });
  // A worker must come from the page's origin, but may import from another.
  const script = `import(${JSON.stringify(url)}).catch(reportError)`;
  const address = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(address, { type: 'module' });
  // The constructor has taken hold of the blob.
  URL.revokeObjectURL(address);
  return worker;
}

function spawn<Api>(script: string): RemoteWorker<Api> {
  const worker = createWorker(ofThisRelease(URLS[script]()));
  const lifetime = new AbortController();
  // Chromium never collects a worker that was ended as it started, nor anything that its listeners hold.
  const listen = (type: string, listener: EventListenerOrEventListenerObject): void =>
    worker.addEventListener(type, listener, { signal: lifetime.signal });
  lifetime.signal.addEventListener('abort', () => worker.terminate());
  // After an error outside a job's own call, it may never answer.
  listen('error', (event) => {
    event.preventDefault();
    lifetime.abort(new Error("Cullery's worker could not be started, or has stopped. Nothing was changed. Try again."));
  });
  const api = wrap<Api>({
    addEventListener: listen,
    removeEventListener: worker.removeEventListener.bind(worker),
    postMessage: worker.postMessage.bind(worker),
  });
  const greeting = new Promise<MessageEvent>((resolve) => listen('message', (event) => resolve(event as MessageEvent)));
  const ready = greeting.then(({ data }) => {
    if (data !== RELEASE) throw new Error(UPDATED);
  });
  return { script, lifetime, api, ready };
}

const compileForWorker = proxy(compile);

/** Reports travel on a channel of their own. They can arrive after the result, and the worker holds on to their listener. */
function relay(report: Report | undefined): [forward: Report, stop: () => void] {
  const stop = (): void => {
    report = undefined;
  };
  return [proxy((stage, done) => report?.(stage, done)), stop];
}

/** Runs shards for a worker, until that ends. */
function helperFor(workspace: WorkspaceId, signal: AbortSignal): Helpers['run'] {
  return proxy((parcel, job, shard) => inWorker(workspace, { signal }, (jobs) => jobs.runShard(parcel, job, shard)));
}

/** Runs `job` in a worker of a workspace. A cancel rejects with the signal's reason. */
export async function inWorker<Result, Own = unknown>(
  workspace: WorkspaceId,
  { signal, report }: Task,
  job: (jobs: Jobs<Own>, report: Report) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const script = `worker-${workspace}.js`;
  const worker = takeIdle(script) ?? spawn<WorkerJobs>(script);
  const [forward, stopForwarding] = relay(report);
  const work = async (): Promise<Result> => {
    await Promise.all([compile('files'), compile(`${workspace}-jobs`), worker.ready]);
    await worker.api.load(compileForWorker, CORES, helperFor(workspace, worker.lifetime.signal));
    return job(worker.api as Jobs<Own>, forward);
  };

  try {
    const result = await unlessAborted(unlessAborted(work(), worker.lifetime.signal), signal);
    keepIdle(worker);
    return result;
  } catch (error) {
    // A busy worker never hears a message, and one that has trapped cannot be trusted.
    worker.lifetime.abort();
    throw error;
  } finally {
    stopForwarding();
  }
}

/** Runs `job` in a worker of its own, with a module that is compiled meanwhile. */
async function inPassingWorker<Api, Result>(
  script: string,
  name: string,
  signal: AbortSignal | undefined,
  job: (api: Remote<Api>, module: Promise<WebAssembly.Module>) => Promise<Result>,
): Promise<Result> {
  const { api, lifetime, ready } = spawn<Api>(script);
  const module = Promise.all([compile(name), ready]).then(([module]) => module);
  // A job may fail, or be done, before it gets to the module.
  module.catch(() => {});
  try {
    return await unlessAborted(unlessAborted(job(api, module), lifetime.signal), signal);
  } finally {
    lifetime.abort();
  }
}

export function generateSample(recipe: Recipe): Promise<Parcel> {
  const { workspace } = recipe;
  return inPassingWorker<Sampler, Parcel>(`sampler-${workspace}.js`, workspace, undefined, async (api, module) =>
    api.sample(await module, recipe),
  );
}

/**
 * Opens a GLB with only the workspace's small reader. Gives the file instead if it turns out to need more, and
 * nothing if its address says so.
 */
export async function readModel(workspace: WorkspaceId, url: string, task: Task): Promise<Opened | Blob | undefined> {
  const script = `reader-${workspace}.js`;
  if (!(script in URLS && /\.(glb|vrm)$|\/[^.]*$/i.test(new URL(url).pathname))) return undefined;
  const [forward, stopForwarding] = relay(task.report);
  const read = async (api: Remote<Reader>, module: Promise<WebAssembly.Module>): Promise<Opened | Blob> => {
    const origin = atUrl(url, forward, task.signal);
    const blob = await origin.read();
    const model = { path: origin.name, blob };
    const isGlb = blob.size <= MAX_READER_BYTES && (await blob.slice(0, 4).text()) === 'glTF';
    const parcel = isGlb && (await api.read(await module, model, forward));
    return parcel ? { workspace, parcel, sources: { model, sideFiles: [] } } : blob;
  };
  return inPassingWorker(script, `${workspace}-reader`, task.signal, read).finally(stopForwarding);
}

/** A signal may outlive its job by far, and must not hold on to the result. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal?.reason);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel));
  });
}

function takeIdle(script: string): RemoteWorker<WorkerJobs> | undefined {
  idle = idle.filter(({ lifetime }) => !lifetime.signal.aborted);
  return idle[0]?.script === script ? idle.shift() : undefined;
}

function keepIdle(worker: RemoteWorker<WorkerJobs> | undefined): void {
  const alike = idle.filter(({ script }) => script === worker?.script);
  const kept = worker ? [worker, ...alike].slice(0, CORES) : [];
  for (const other of idle) if (!kept.includes(other)) other.lifetime.abort();
  idle = kept;
  clearTimeout(idleTimer);
  if (worker) idleTimer = setTimeout(() => keepIdle(undefined), IDLE_MILLISECONDS);
}
