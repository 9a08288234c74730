// Keeps a page with many viewers from doing the same work many times, or all of it at once.
import { type Task, unlessAborted } from './client.ts';
import type { Parcel } from './parcel.ts';

/** Long enough for a reader to scroll to the next viewer. */
const KEEP_MILLISECONDS = 30_000;
const MAX_CONCURRENT = 4;

const results = new Map<string, Promise<Parcel>>();

/** One run of `make` serves all who ask for `key` at about the same time. A cancel ends only the canceller's wait. */
export function shared(key: string, { signal }: Task, make: () => Promise<Parcel>): Promise<Parcel> {
  let result = results.get(key);
  if (!result) {
    const forget = (): boolean => results.delete(key);
    result = make();
    results.set(key, result);
    result.then(() => setTimeout(forget, KEEP_MILLISECONDS), forget);
  }
  return unlessAborted(result, signal);
}

/** Makes a function that runs each job when it is its turn. */
export function queue(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (job) => {
    if (running < MAX_CONCURRENT) running++;
    else await new Promise<void>((go) => waiting.push(go));
    try {
      return await job();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
