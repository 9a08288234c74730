// Runs the jobs that an editor asks for by itself, to keep what is derived from the work up to date.
import type { Project } from '../element/project.ts';
import type { Studio } from './studio.ts';

/** A job starts again when its inputs change. One that failed or was cancelled is not tried again until they do. */
export function scheduleDueJobs(studio: Studio): void {
  const { viewport, activities } = studio;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let tried: { project: Project; ticket: string } | undefined;

  const poll = async (): Promise<void> => {
    clearTimeout(timer);
    const { project } = viewport;
    const { background } = studio.workspace;
    if (tried?.project !== project) tried = undefined;
    if (!project || !background || project.isBroken()) return;
    const due = project.editor.due(activities.running.has(background.activity));
    if (!due) {
      tried = undefined;
      return;
    }
    if (due.seconds > 0) {
      timer = setTimeout(poll, due.seconds * 1000);
      return;
    }
    const ticket = JSON.stringify([due.job, due.inputs]);
    if (tried?.ticket === ticket) return;

    tried = { project, ticket };
    const isTaken = await activities.run(background.activity, background.label, (task) => project.run(due.job, task));
    if (isTaken === undefined) return;
    tried = undefined;
    if (isTaken) background.finished?.(studio, project.state);
    viewport.noteChange();
  };
  viewport.listeners.add({ refreshed: poll });
}
