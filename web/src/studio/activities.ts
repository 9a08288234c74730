import type { Task } from '../jobs/client.ts';

/** A job that is running, as the status bar shows it. */
export interface Activity {
  label: string;
  /** Unknown until the job first reports. */
  done?: number;
  controller: AbortController;
}

/** At most one of each kind runs: a second cancels the first. */
export type ActivityKind = 'list' | 'open' | 'add' | 'save' | 'export' | 'compute' | 'check' | 'analyse';

export class Activities {
  readonly running = new Map<ActivityKind, Activity>();
  readonly #changed: () => void;
  readonly #failed: (error: unknown) => void;

  constructor(changed: () => void, failed: (error: unknown) => void) {
    this.#changed = changed;
    this.#failed = failed;
  }

  /** Gives the job's result, or undefined if it was cancelled or has failed and said so. */
  async run<Result>(
    kind: ActivityKind,
    label: string,
    job: (task: Task) => Promise<Result>,
  ): Promise<Result | undefined> {
    this.cancel(kind);
    const activity: Activity = { label, controller: new AbortController() };
    const { signal } = activity.controller;
    const report = (_stage: string, done: number): void => {
      activity.done = done;
      this.#changed();
    };
    this.running.set(kind, activity);
    this.#changed();
    try {
      return await job({ signal, report });
    } catch (error) {
      if (!signal.aborted) this.#failed(error);
      return undefined;
    } finally {
      if (this.running.get(kind) === activity) this.running.delete(kind);
      this.#changed();
    }
  }

  cancel(kind: ActivityKind): void {
    this.running.get(kind)?.controller.abort();
  }
}
