// What a viewer's `src` and `workspace` come to.
import { inWorker, readModel, type Task } from '../jobs/client.ts';
import type { ReadFile } from '../jobs/opening.ts';
import { atUrl } from '../jobs/origins.ts';
import { queue } from '../jobs/sharing.ts';
import type { Opened } from '../jobs/types.ts';
import { unknownWorkspace, WORKSPACES, type WorkspaceId } from '../jobs/workspaces.ts';
import { readBaked } from './baked.ts';
import type { LoadedViewer } from './definition.ts';
import { loadViewer } from './load-viewer.ts';
import { Project } from './project.ts';
import { homeOf, isBaked } from './runtimes.ts';
import { Screen, warmUp } from './screen.ts';

const openInTurn = queue();
/** Two folders of one workspace share the first's module. */
const bakedViewers = new Map<WorkspaceId, Promise<LoadedViewer>>();

export function openProject(src: string, workspace: string, task: Task): Promise<Project> {
  const id = WORKSPACES.find((each) => each === workspace.trim().toLowerCase());
  if (!id) throw unknownWorkspace(workspace);
  // Without WebGL2 this throws, before anything large is downloaded.
  void Screen.shared;
  task.report?.('Loading', 0);
  if (!src) return Project.sample({ workspace: id }, task);
  const url = new URL(src, document.baseURI).href;
  return openInTurn(() => (isBaked(url) ? openBaked : openFile)(id, url, task));
}

async function openFile(workspace: WorkspaceId, url: string, task: Task): Promise<Project> {
  warmUp(loadViewer(workspace, 'small'));
  const quick = await readModel(workspace, url, task);
  const read =
    quick && 'parcel' in quick
      ? quick
      : await inWorker<Opened | ReadFile>(workspace, task, (jobs, report) => jobs.openUrl(url, report, quick));
  return Project.open(read, loadViewer(read.workspace, 'small'), task);
}

async function openBaked(expected: WorkspaceId, url: string, task: Task): Promise<Project> {
  const viewerOf = (workspace: WorkspaceId): Promise<LoadedViewer> => {
    const viewer = bakedViewers.get(workspace) ?? homeOf(url)?.loadViewer(workspace) ?? loadViewer(workspace, 'small');
    bakedViewers.set(workspace, viewer);
    viewer.catch(() => bakedViewers.delete(workspace));
    return viewer;
  };
  warmUp(viewerOf(expected));
  const origin = atUrl(url, (stage, done) => task.report?.(stage, done), task.signal);
  const opened = await readBaked(origin.name, await origin.read());
  return Project.open(opened, viewerOf(opened.workspace), task);
}
