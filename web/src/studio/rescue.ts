import type { Project } from '../element/project.ts';
import { inWorker, type Task } from '../jobs/client.ts';
import { stem } from '../jobs/paths.ts';
import type { Autosave } from './autosave/autosave.ts';
import { ask } from './controls/dialog.ts';
import { download } from './download.ts';
import type { Studio } from './studio.ts';

/** After a trap, a module's memory cannot be trusted. The last work that came out of it can be saved, and a reload starts afresh. */
export async function rescue({ activities }: Studio, project: Project, autosave: Autosave): Promise<void> {
  const { latest } = autosave;
  const { model } = project.state;
  const write = async (task: Task, stored: string): Promise<Blob> => {
    const sources = await project.sources();
    return inWorker(project.workspace, task, async (jobs, report) =>
      jobs.save((await jobs.restore(model, stored, sources, report)).parcel, sources),
    );
  };
  for (;;) {
    const fate =
      autosave.status === 'failed'
        ? 'It could not be autosaved, so save a copy before you reload.'
        : 'Your work up to your last edit comes back when you reload.';
    const answer = await ask('Cullery has crashed', `${model} can no longer be edited on this page. ${fate}`, [
      ...(latest ? [{ label: 'Save a copy', value: 'save' }] : []),
      { label: 'Reload', value: 'reload', primary: true },
    ]);
    if (answer === 'reload') return location.reload();
    // Cancel leaves the other workspaces, which may hold work too.
    if (!answer || !latest) return;
    const file = await activities.run('save', 'Saving a copy', (task) => write(task, latest));
    if (file) download(`${stem(model)}.cullery`, file);
  }
}
