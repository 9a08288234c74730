// Spreads a command's tasks over the cores. Each thread is this program again.
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { explain } from '../jobs/errors.ts';
import type { Parcel } from '../jobs/parcel.ts';
import type { Shard } from '../jobs/runner.ts';
import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { CommandDefinition } from './definition.ts';

type Outcome<Result> = { result: Result } | { failure: string };
/** After a trap, a wasm module cannot be trusted with another task. */
type Reply<Result> = Outcome<Result> & { isBroken?: boolean };

/** Gives each task to the `runTask` of a workspace's command. One that fails does not stop the others. */
export async function runOnThreads<Result>(
  workspace: WorkspaceId,
  tasks: unknown[],
  threads = availableParallelism(),
  onDone: (done: number) => void = () => {},
): Promise<Outcome<Result>[]> {
  const outcomes: Outcome<Result>[] = [];
  const pending = tasks.entries();
  let done = 0;
  const work = async (): Promise<void> => {
    let worker: Worker | undefined;
    for (const [index, task] of pending) {
      worker ??= new Worker(new URL(import.meta.url), { workerData: workspace });
      worker.postMessage(task);
      const { isBroken, ...outcome }: Reply<Result> = await once(worker, 'message').then(
        ([reply]) => reply,
        (error: unknown) => ({ failure: explain(error), isBroken: true }),
      );
      outcomes[index] = outcome;
      onDone(++done);
      if (isBroken) {
        await worker.terminate();
        worker = undefined;
      }
    }
    await worker?.terminate();
  };
  await Promise.all(Array.from({ length: Math.min(threads, tasks.length) }, work));
  return outcomes;
}

interface ShardTask {
  shardOf: [parcel: Parcel, job: unknown, shard: Shard];
}

/** Lets the slow jobs of this thread use every core. A batch has a file for each instead. */
export function enableHelpers(commands: Record<string, CommandDefinition>): void {
  for (const { runner } of Object.values(commands)) {
    runner.helpers = {
      cores: availableParallelism(),
      async run(...shardOf) {
        const [outcome] = await runOnThreads<Uint8Array>(runner.workspace, [{ shardOf } satisfies ShardTask]);
        if ('failure' in outcome) throw new Error(outcome.failure);
        return outcome.result;
      },
    };
  }
}

export function serveTasks(commands: Record<string, CommandDefinition>): void {
  parentPort?.on('message', async (task: Partial<ShardTask>) => {
    const { runner, runTask } = commands[workerData];
    try {
      const result = await (task.shardOf ? runner.runShard(...task.shardOf) : runTask?.(task as never));
      parentPort?.postMessage({ result });
    } catch (error) {
      parentPort?.postMessage({ failure: explain(error), isBroken: (error as Error).name === 'RuntimeError' });
    }
  });
}
