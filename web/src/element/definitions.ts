// Loads what a viewer needs for a workspace, when it first shows one.
import { starter } from '../jobs/modules.ts';
import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { ViewerDefinition } from './definition.ts';
import { viewerLoaders } from './loaders.ts';

const starters = new Map<WorkspaceId, () => Promise<void>>();

export async function loadDefinition(workspace: WorkspaceId): Promise<ViewerDefinition> {
  const load = viewerLoaders.get(workspace);
  if (!load) throw new Error(`There is no workspace “${workspace}”. Use ${[...viewerLoaders.keys()].join(', ')}.`);
  const { viewer } = await load();
  const start = starters.get(workspace) ?? starter(workspace, viewer.wasm.default);
  starters.set(workspace, start);
  await start();
  return viewer;
}
