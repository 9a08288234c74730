import type { WorkspaceId } from '../../jobs/types.ts';
import type { Kind } from './kind.ts';

export const KINDS: Record<WorkspaceId, () => Promise<{ kind: Kind }>> = {
  body: () => import('./body.ts'),
  rooms: () => import('./rooms.ts'),
  furniture: () => import('./furniture.ts'),
  vegetation: () => import('./vegetation.ts'),
  detail: () => import('./detail.ts'),
};

export async function loadKind(workspace: WorkspaceId): Promise<Kind> {
  const { kind } = await KINDS[workspace]();
  await kind.start();
  return kind;
}
