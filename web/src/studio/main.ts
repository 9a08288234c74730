import '../element/index.ts';
import { WORKSPACES, type WorkspaceId } from '../jobs/types.ts';
import { bodyWorkspace } from './body/index.ts';
import { detailWorkspace } from './detail/index.ts';
import { furnitureWorkspace } from './furniture/index.ts';
import { listenToFiles } from './incoming.ts';
import { listenToKeys } from './keyboard.ts';
import { roomsWorkspace } from './rooms/index.ts';
import { shell } from './shell.ts';
import { Studio } from './studio.ts';
import { vegetationWorkspace } from './vegetation/index.ts';

const studio = new Studio(
  [bodyWorkspace, roomsWorkspace, furnitureWorkspace, vegetationWorkspace, detailWorkspace],
  shell,
);
const routed = (): WorkspaceId =>
  WORKSPACES.find((id) => `#${id}` === location.hash.toLowerCase()) ?? studio.session.workspace;
addEventListener('hashchange', () => studio.session.enter(routed()));
listenToKeys(studio);
listenToFiles((gather) => studio.session.openFiles(gather));
for (const workspace of studio.workspaces) workspace.start(studio);
void studio.session.enter(routed());
