import type { Project } from '../element/project.ts';
import type { State } from '../generated/engine.js';
import type { Task } from '../jobs/client.ts';
import type { WorkspaceId } from '../jobs/types.ts';
import type { Studio } from './studio.ts';

/**
 * Runs `job` whenever something that is derived from the work has gone `stale`, which gives what it is to be made from.
 * A job that failed or was cancelled is not tried again until that changes.
 */
export function keepFresh(
  studio: Studio,
  id: WorkspaceId,
  label: string,
  stale: (state: State) => object | undefined,
  job: (project: Project, task: Task) => Promise<void>,
): void {
  let tried: [Project, string] | undefined;
  const look = async (): Promise<void> => {
    const { project } = studio.viewport;
    const state = project?.workspace === id ? project.state : undefined;
    const inputs = state && JSON.stringify(stale(state));
    if (!project || !inputs) tried = undefined;
    else if (!state.inGesture && (tried?.[0] !== project || tried[1] !== inputs)) {
      tried = [project, inputs];
      await studio.activities.run('compute', label, async (task) => {
        await job(project, task);
        // It is dropped if a slider has moved on, and that may yet come back.
        tried = undefined;
      });
      studio.viewport.invalidate();
    }
  };
  studio.viewport.listeners.add({ refreshed: look });
}
