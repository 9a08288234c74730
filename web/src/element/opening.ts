// What a viewer's `src` and `workspace` come to.
import type { Task } from '../jobs/client.ts';
import { queue } from '../jobs/sharing.ts';
import { WORKSPACES } from '../jobs/workspaces.ts';
import { Project } from './project.ts';
import { Screen } from './screen.ts';

const openInTurn = queue();

export function openProject(src: string, workspace: string, task: Task): Promise<Project> {
  const id = WORKSPACES.find((each) => each === workspace.trim().toLowerCase());
  if (!id) throw new Error(`There is no workspace “${workspace}”. Use ${WORKSPACES.join(', ')}.`);
  // Without WebGL2 this throws, before anything large is downloaded.
  void Screen.shared;
  task.report?.('Loading', 0);
  if (!src) return Project.sample({ workspace: id }, task);
  return openInTurn(() => Project.fromUrl(id, new URL(src, document.baseURI).href, task));
}
