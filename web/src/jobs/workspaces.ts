// The registry: each workspace's id, and the kinds of file that go to it wherever they are opened.
import registry from '../../workspaces.json' with { type: 'json' };
import type { FileKind } from '../generated/files.js';

export type WorkspaceId = string;

/** In the order of the studio's tabs. */
export const WORKSPACES: WorkspaceId[] = Object.keys(registry);
export const DEFAULT_WORKSPACE = WORKSPACES[0];

/** Undefined for a kind that several workspaces read, as a plain model is. */
export function workspaceThatOpens(kind: FileKind): WorkspaceId | undefined {
  return Object.entries<{ opens: string[] }>(registry).find(([, { opens }]) => opens.includes(kind))?.[0];
}

export function unknownWorkspace(name: string): Error {
  return new Error(`There is no workspace “${name}”. Use ${WORKSPACES.join(', ')}.`);
}
