// Loads what a viewer needs for a workspace, when it first shows one.
import { starter } from '../jobs/modules.ts';
import { unknownWorkspace, type WorkspaceId } from '../jobs/workspaces.ts';
import type { LoadedViewer } from './definition.ts';
import type { EditorBindings } from './editor.ts';
import { loaders } from './loaders.ts';

/** By the name of its module. */
const viewers = new Map<string, Promise<LoadedViewer>>();

/** The full module also does all that the small one does, so it serves for both once it has been asked for. */
export function loadViewer(workspace: WorkspaceId, wanted: 'full' | 'small'): Promise<LoadedViewer> {
  const size = viewers.has(workspace) || !loaders.small[workspace] ? 'full' : wanted;
  const module = size === 'full' ? workspace : `${workspace}-viewer`;
  let viewer = viewers.get(module);
  if (!viewer) {
    viewer = load(workspace, size, module);
    viewers.set(module, viewer);
    viewer.catch(() => viewers.delete(module));
  }
  return viewer;
}

async function load(workspace: WorkspaceId, size: 'full' | 'small', module: string): Promise<LoadedViewer> {
  const loadDefinition = loaders.definitions[workspace];
  if (!loadDefinition) throw unknownWorkspace(workspace);
  const bindings = loaders[size][workspace]?.() as Promise<EditorBindings>;
  const start = starter(module, async (options) => (await bindings).default(options));
  const [{ viewer }, wasm] = await Promise.all([loadDefinition(), bindings, start()]);
  return { ...viewer, wasm };
}
