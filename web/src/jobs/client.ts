// The page's side of the worker.
import { proxy, type Remote, wrap } from 'comlink';
import { compile } from './modules.ts';
import type { Sampler } from './samplers/serve.ts';
import type { Report, WorkspaceId } from './types.ts';
import type { Jobs as FileJobs } from './worker.ts';

type Jobs = FileJobs & Record<WorkspaceId, Sampler>;
type ModuleName = keyof Jobs;

/** How a job is followed and cancelled. */
export interface Task {
  signal?: AbortSignal;
  report?: Report;
}

interface Hand {
  /** Aborting it ends the worker. */
  life: AbortController;
  jobs: Remote<Jobs>;
  ready: Promise<void>;
}

/** A worker that has finished a job, kept for the next. Jobs that overlap each get their own. */
let idle: Hand | undefined;
/** Wasm memory never shrinks, so a worker that has read a large file is let go when no job follows. */
const IDLE_MILLISECONDS = 30_000;
let dismissal: ReturnType<typeof setTimeout> | undefined;

// Each URL is a literal, which is the only form that a host's bundler follows.
const SAMPLERS: Partial<Record<ModuleName, () => URL>> = {
  body: () => new URL('./sampler-body.js', import.meta.url),
  rooms: () => new URL('./sampler-rooms.js', import.meta.url),
  furniture: () => new URL('./sampler-furniture.js', import.meta.url),
  vegetation: () => new URL('./sampler-vegetation.js', import.meta.url),
  detail: () => new URL('./sampler-detail.js', import.meta.url),
};

function startWorker(name: ModuleName): Worker {
  const url = SAMPLERS[name]?.() ?? new URL('./worker.js', import.meta.url);
  if (url.origin === location.origin) return new Worker(url, { type: 'module' });
  // A worker must come from the page's origin, but may import from another.
  const script = `import(${JSON.stringify(url)}).catch(reportError)`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })), { type: 'module' });
}

function hire(name: ModuleName): Hand {
  const worker = startWorker(name);
  const life = new AbortController();
  // Chromium never collects a worker that was ended as it started, nor anything that its listeners hold.
  const listen = (type: string, listener: EventListenerOrEventListenerObject): void =>
    worker.addEventListener(type, listener, { signal: life.signal });
  life.signal.addEventListener('abort', () => worker.terminate());
  // After an error outside a job's own call, it may never answer.
  listen('error', (event) => {
    event.preventDefault();
    life.abort(new Error("Cullery's worker could not be started, or has stopped. Nothing was changed. Try again."));
  });
  const jobs = wrap<Jobs>({
    addEventListener: listen,
    removeEventListener: worker.removeEventListener.bind(worker),
    postMessage: worker.postMessage.bind(worker),
  });
  return { life, jobs, ready: new Promise((resolve) => listen('message', () => resolve())) };
}

const obtainConverter = proxy(() => compile('convert'));

/** Reports travel on a channel of their own. They can arrive after the result, and the worker holds on to their listener. */
function relay(report: Report | undefined): [forward: Report, stop: () => void] {
  const stop = (): void => {
    report = undefined;
  };
  return [proxy((stage, done) => report?.(stage, done)), stop];
}

/** Runs `job` in a worker that has the wasm module `name` loaded. A cancel rejects with the signal's reason. */
export async function inWorker<Name extends ModuleName, Result>(
  name: Name,
  { signal, report }: Task,
  job: (jobs: Remote<Jobs[Name]>, report: Report) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const hand = !SAMPLERS[name] && idle && !idle.life.signal.aborted ? idle : hire(name);
  if (hand === idle) idle = undefined;
  const [forward, stopForwarding] = relay(report);
  const work = async (): Promise<Result> => {
    const [module] = await Promise.all([compile(name), hand.ready]);
    await (hand.jobs[name] as unknown as Remote<Jobs['files']>).load(module, obtainConverter);
    return job(hand.jobs[name] as unknown as Remote<Jobs[Name]>, forward);
  };

  try {
    const result = await unlessAborted(unlessAborted(work(), hand.life.signal), signal);
    if (SAMPLERS[name]) hand.life.abort();
    else keep(hand);
    return result;
  } catch (error) {
    // A busy worker never hears a message, and one that has trapped cannot be trusted.
    hand.life.abort();
    throw error;
  } finally {
    stopForwarding();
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

function keep(hand: Hand | undefined): void {
  idle?.life.abort();
  idle = hand;
  clearTimeout(dismissal);
  if (hand) dismissal = setTimeout(() => keep(undefined), IDLE_MILLISECONDS);
}
