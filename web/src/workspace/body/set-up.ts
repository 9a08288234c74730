// A viewer masks a character that comes with no work done.
import { ownActions } from '../../element/definition.ts';
import type { Project } from '../../element/project.ts';
import type { BodyAction } from '../../generated/body.js';
import type { Job } from '../../generated/body-jobs.js';
import { inWorker, type Task } from '../../jobs/client.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { queue, shared } from '../../jobs/sharing.ts';
import type { WithBody } from './state.ts';

const own = ownActions<BodyAction>();
const maskInTurn = queue();

/** Whether it has a body and clothes, and nothing to show for them yet. */
export function needsMasks({ isSaved, state }: Project): boolean {
  const has = (role: string): boolean => (state as WithBody).body.items.some(({ item }) => item.role === role);
  return !isSaved && has('body') && has('garment');
}

/** Runs Auto. Every viewer of the sample is served by one run. */
export async function mask(project: Project, task: Task): Promise<void> {
  let chosen = (project.state as WithBody).body;
  await project.run<Job>({ type: 'auto' }, task, async ({ job, parcel }) => {
    const run = (task: Task): Promise<Parcel> =>
      maskInTurn(() => inWorker('body', task, (jobs, report) => jobs.run(parcel, job, report)));
    const result = await (project.recipe ? shared('masks', task, () => run({})) : run(task));
    task.signal?.throwIfAborted();
    chosen = (project.state as WithBody).body;
    return result;
  });
  // Auto turns to the view that shows its result best, but here the page has chosen one.
  project.act(own({ type: 'setView', view: chosen.view }));
  project.act(own({ type: 'setXray', xray: chosen.xray }));
}
