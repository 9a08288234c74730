// The list of problems and the check, which run in the worker.
import type { Project } from '../../element/project.ts';
import { inWorker } from '../../jobs/client.ts';
import { showFindings } from '../findings.ts';
import type { Studio } from '../studio.ts';

export async function check(studio: Studio): Promise<void> {
  const { project } = studio.viewport;
  if (!project) return;
  const [{ version }, level] = [project.state, project.editor.levelSnapshot()];
  const taken = await studio.activities.run('check', 'Checking', async (task) =>
    project.editor.finishLevelCheck(
      version,
      await inWorker('engine', task, (jobs, report) => jobs.checkLevel(level, report)),
    ),
  );
  showFindings(studio, taken, 'level');
}

/** Lists the problems again whenever the editor says that they are out of date. */
export function watchForEdits(studio: Studio): void {
  /** A survey that failed or was cancelled is not tried again until something changes. */
  let tried: [Project, string] | undefined;
  const look = async (): Promise<void> => {
    const { project } = studio.viewport;
    if (project?.workspace !== 'rooms' || !project.editor.isSurveyDue()) tried = undefined;
    else if (!studio.activities.running.has('survey')) {
      const inputs = `${project.state.version} ${project.state.rooms?.display.heatMap}`;
      const input = tried?.[0] === project && tried[1] === inputs ? undefined : project.editor.beginSurvey();
      if (!input) return;
      tried = [project, inputs];
      await studio.activities.run('survey', 'Finding problems', async (task) =>
        project.editor.finishSurvey(await inWorker('engine', task, (jobs) => jobs.survey(input))),
      );
      if (studio.viewport.project?.state.rooms?.display.heatMap) studio.viewport.invalidate();
      await look();
    }
  };
  studio.viewport.listeners.add({ refreshed: look });
}
