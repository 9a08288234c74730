import '../element/index.ts';
import { bodyWorkspace } from './body/index.ts';
import { detailWorkspace } from './detail/index.ts';
import { furnitureWorkspace } from './furniture/index.ts';
import { type Gather, listenToFiles } from './incoming.ts';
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

/** A busy page handles a drop before the `hashchange` of an earlier click on a tab, which would then cancel it. */
function openFiles(gather: Gather): Promise<void> {
  if (location.hash !== `#${studio.session.workspace}`) follow();
  return studio.session.openFiles(gather);
}

addEventListener('hashchange', follow);
listenToKeys(studio);
listenToFiles(openFiles);
for (const workspace of studio.workspaces) workspace.start(studio);
follow();

// Keeping a copy for offline use downloads everything, so it waits for the first picture. Where it is refused, nothing else is lost.
studio.viewer.addEventListener('load', () => navigator.serviceWorker?.register('offline.js').catch(() => {}), {
  once: true,
});
