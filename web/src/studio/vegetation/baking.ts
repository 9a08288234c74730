import type { Project } from '../../element/project.ts';
import { inWorker } from '../../jobs/client.ts';
import type { Studio } from '../studio.ts';

/** Bakes the maps again in the worker whenever the ground has changed. */
export function watchTheGround(studio: Studio): void {
  /** A bake that failed or was cancelled is not tried again until the ground changes. */
  let tried: [Project, string] | undefined;
  const look = async (): Promise<void> => {
    const { project } = studio.viewport;
    const state = project?.workspace === 'vegetation' ? project.state : undefined;
    if (!project || !state?.vegetation?.needsBake) tried = undefined;
    else if (!state.inGesture) {
      const ground = JSON.stringify(state.vegetation.ground);
      if (tried?.[0] === project && tried[1] === ground) return;
      tried = [project, ground];
      const input = project.editor.beginBake();
      await studio.activities.run('compute', 'Baking the maps', async (task) => {
        project.editor.finishBake(await inWorker('engine', task, (jobs, report) => jobs.bake(input, report)));
        // It is dropped if a slider has moved on, and that may yet come back.
        tried = undefined;
      });
      studio.viewport.invalidate();
    }
  };
  studio.viewport.listeners.add({ refreshed: look });
}
