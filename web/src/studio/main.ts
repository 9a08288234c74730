import '../element/index.ts';
import { bodyWorkspace } from './body/index.ts';
import { detailWorkspace } from './detail/index.ts';
import { furnitureWorkspace } from './furniture/index.ts';
import { listenToFiles } from './incoming.ts';
import { listenToKeys } from './keyboard.ts';
import { roomsWorkspace } from './rooms/index.ts';
import { parseRoute } from './share/link.ts';
import { shell } from './shell.ts';
import { Studio } from './studio.ts';
import { vegetationWorkspace } from './vegetation/index.ts';

const studio = new Studio(
  [bodyWorkspace, roomsWorkspace, furnitureWorkspace, vegetationWorkspace, detailWorkspace],
  shell,
);

function follow(): void {
  const [workspace = studio.session.workspace, query] = parseRoute(location.hash);
  void (query ? studio.session.openLink(workspace, query) : studio.session.enter(workspace));
}

addEventListener('hashchange', follow);
listenToKeys(studio);
listenToFiles((gather) => studio.session.openFiles(gather));
for (const workspace of studio.workspaces) workspace.start(studio);
follow();

// Keeping a copy for offline use downloads everything, so it waits for the first picture. Where it is refused, nothing else is lost.
studio.viewer.addEventListener('load', () => navigator.serviceWorker?.register('offline.js').catch(() => {}), {
  once: true,
});
