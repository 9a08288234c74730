// Which workspace the files that came are for, and as what.
import type { Project } from '../element/project.ts';
import type { Task } from '../jobs/client.ts';
import { isBuild, isYaml } from '../jobs/paths.ts';
import type { Source, Wanted, WorkspaceId } from '../jobs/types.ts';
import { takeLookalikes } from './body/importing.ts';
import { type Choice, choose, openablesAmong } from './choosing.ts';
import { isForSettling, settle } from './detail/files.ts';
import { bundlesOf } from './furniture/files.ts';
import type { Studio } from './studio.ts';
import { isForPlanting, sortFiles } from './vegetation/files.ts';

/** Gives what is to be opened, or the workspace to go to first. Files that join the open project give nothing. */
export async function route(studio: Studio, all: Source[], task: Task): Promise<Choice | 'furniture' | undefined> {
  const { workspace, state } = studio;
  const openable = openablesAmong(all, workspace.id);
  if (isForPlanting(all, openable, workspace.id)) return sortFiles(studio, all, task);
  if (workspace.id === 'detail' && isForSettling(all, openable)) return settle(studio, all);
  if (workspace.id === 'body' && state && (await takeLookalikes(studio, all, openable, task))) return undefined;
  if (openable.length > 0) return choose(openable, all, task);
  if (workspace.id !== 'furniture' && all.some(({ path }) => isYaml(path))) return 'furniture';
  return state && workspace.takeFiles?.(studio, state, all) ? undefined : choose([], all, task);
}

/** A new build keeps the items of the one that is open. */
export async function wantedOf(choice: Choice, workspace: WorkspaceId, build: Project | undefined): Promise<Wanted> {
  const { chosen, cell, opening, supplies } = choice;
  if (isBuild(chosen.path)) return { purpose: 'furniture', bundles: build && (await bundlesOf(build)) };
  // Whoever drops a level on the page that they came to first means to see its rooms.
  return { purpose: workspace === 'rooms' ? workspace : 'either', cell, opening, supplies };
}
