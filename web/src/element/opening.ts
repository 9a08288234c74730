// What a viewer's `src` and `workspace` come to.
import type { WithBody } from '../jobs/body-state.ts';
import { inWorker, type Task } from '../jobs/client.ts';
import { queue, shared } from '../jobs/sharing.ts';
import { WORKSPACES } from '../jobs/types.ts';
import { Project } from './project.ts';
import { Screen } from './screen.ts';

/** A stalled download must not hold up the masking of what has arrived. */
const openInTurn = queue();
const maskInTurn = queue();

export function openProject(src: string, workspace: string, task: Task): Promise<Project> {
  const purpose = WORKSPACES.find((id) => id === workspace.trim().toLowerCase());
  if (!purpose) throw new Error(`There is no workspace “${workspace}”. Use ${WORKSPACES.join(', ')}.`);
  // Without WebGL2 this throws, before anything large is downloaded.
  void Screen.shared;
  task.report?.('Loading', 0);
  if (!src) return Project.sample({ workspace: purpose }, task);
  return openInTurn(() => Project.fromUrl(new URL(src, document.baseURI).href, purpose, task));
}

/** A character that comes with no work done has clothes, and nothing to show for them yet. */
export function needsMasks({ isSaved, state: { body } }: Project): boolean {
  const has = (role: string): boolean => body?.items.some(({ item }) => item.role === role) ?? false;
  return !isSaved && has('body') && has('garment');
}

/** Runs Auto. Every viewer of the sample is served by one run. */
export async function mask(project: Project, task: Task): Promise<void> {
  const { editor, recipe } = project;
  const input = editor.beginAuto(0, false);
  const run = (task: Task): Promise<Uint8Array> =>
    maskInTurn(() => inWorker('engine', task, (jobs, report) => jobs.auto(input, report)));
  task.report?.('Masking', 0);
  const masks = await (recipe ? shared('masks', task, () => run({})) : run(task));
  task.signal?.throwIfAborted();
  // Auto turns to the view that shows its result best, but here the page has chosen one.
  const { view, xray } = (project.state as WithBody).body;
  editor.finishAuto(masks, 0);
  project.act({ type: 'body', action: { type: 'setView', view } });
  project.act({ type: 'body', action: { type: 'setXray', xray } });
}
