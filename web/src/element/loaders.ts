import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { ViewerDefinition } from './definition.ts';

type Loaders<Module> = Record<WorkspaceId, (() => Promise<Module>) | undefined>;

/** An entry point fills in those that it has, so that the element imports no workspace. */
export const loaders = {
  definitions: {} as Loaders<{ viewer: ViewerDefinition }>,
  /** The bindings of the modules with the samples, which the studio needs. */
  full: {} as Loaders<unknown>,
  /** The bindings of the modules that only show a document. */
  small: {} as Loaders<unknown>,
};
