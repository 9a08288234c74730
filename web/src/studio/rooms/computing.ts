// The list of problems and the check, which run in the worker.
import type { Project } from '../../element/project.ts';
import { inWorker } from '../../jobs/client.ts';
import { showFindings } from '../findings.ts';
import type { Studio } from '../studio.ts';

/** Every edit starts a survey, and a blob reaches the worker without being copied by the page. */
const levels = new WeakMap<Project, Blob>();

function levelOf(project: Project): Blob {
  const level = levels.get(project) ?? new Blob([project.editor.levelSnapshot()]);
  levels.set(project, level);
  return level;
}

export async function check(studio: Studio): Promise<void> {
  const { project } = studio.viewport;
  if (!project) return;
  const { version } = project.state;
  const level = levelOf(project);
  const input = project.editor.beginLevelCheck();
  const taken = await studio.activities.run('check', 'Checking', async (task) =>
    project.editor.finishLevelCheck(
      version,
      await inWorker('engine', task, (jobs, report) => jobs.checkLevel(level, input, report)),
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
      const level = levelOf(project);
      await studio.activities.run('survey', 'Finding problems', async (task) =>
        project.editor.finishSurvey(await inWorker('engine', task, (jobs) => jobs.survey(level, input))),
      );
      if (studio.viewport.project?.state.rooms?.display.heatMap) studio.viewport.invalidate();
      await look();
    }
  };
  studio.viewport.listeners.add({ refreshed: look });
}
