// The page's side of the workers.
import { proxy, type Remote, wrap } from 'comlink';
import { URLS } from '../generated/worker-urls.ts';
import { compile } from './modules.ts';
import type { Parcel } from './parcel.ts';
import type { Sampler } from './sampler.ts';
import type { Recipe, Report } from './types.ts';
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

/** A worker that has finished a job, kept with its decoded assets for the next. Jobs that overlap each get their own. */
let idle: RemoteWorker<WorkerJobs> | undefined;
/** Wasm memory never shrinks, so a worker that has read a large file is ended when no job follows. */
const IDLE_MILLISECONDS = 30_000;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function createWorker(url: URL): Worker {
  if (url.origin === location.origin) return new Worker(url, { type: 'module' });
  // A worker must come from the page's origin, but may import from another.
  const script = `import(${JSON.stringify(url)}).catch(reportError)`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' });
}

function spawn<Api>(script: string): RemoteWorker<Api> {
  const worker = createWorker(URLS[script]());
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
  return { script, lifetime, api, ready: new Promise((resolve) => listen('message', () => resolve())) };
}

const compileForWorker = proxy(compile);

/** Reports travel on a channel of their own. They can arrive after the result, and the worker holds on to their listener. */
function relay(report: Report | undefined): [forward: Report, stop: () => void] {
  const stop = (): void => {
    report = undefined;
  };
  return [proxy((stage, done) => report?.(stage, done)), stop];
}

/** Runs `job` in a worker of a workspace. A cancel rejects with the signal's reason. */
export async function inWorker<Result, Own = unknown>(
  workspace: WorkspaceId,
  { signal, report }: Task,
  job: (jobs: Jobs<Own>, report: Report) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const script = `worker-${workspace}.js`;
  const worker = idle?.script === script && !idle.lifetime.signal.aborted ? idle : spawn<WorkerJobs>(script);
  if (worker === idle) idle = undefined;
  const [forward, stopForwarding] = relay(report);
  const work = async (): Promise<Result> => {
    await Promise.all([compile('files'), compile(`${workspace}-jobs`), worker.ready]);
    await worker.api.load(compileForWorker);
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

export async function generateSample(recipe: Recipe): Promise<Parcel> {
  const { api, lifetime, ready } = spawn<Sampler>(`sampler-${recipe.workspace}.js`);
  const work = async (): Promise<Parcel> => {
    const [module] = await Promise.all([compile(recipe.workspace), ready]);
    return api.sample(module, recipe);
  };
  try {
    return await unlessAborted(work(), lifetime.signal);
  } finally {
    lifetime.abort();
  }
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

function keepIdle(worker: RemoteWorker<WorkerJobs> | undefined): void {
  idle?.lifetime.abort();
  idle = worker;
  clearTimeout(idleTimer);
  if (worker) idleTimer = setTimeout(() => keepIdle(undefined), IDLE_MILLISECONDS);
}
