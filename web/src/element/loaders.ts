import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { ViewerDefinition } from './definition.ts';

export type ViewerLoader = () => Promise<{ viewer: ViewerDefinition }>;

/** The entry point fills this, so that the element imports no workspace. */
export const viewerLoaders = new Map<WorkspaceId, ViewerLoader>();
