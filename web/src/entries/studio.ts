import { defineElement } from '../element/define.ts';
import { loaders } from '../element/loaders.ts';
import { RELEASE } from '../generated/release.ts';
import { WORKSPACES } from '../registry/studio.ts';
import { DEFINITIONS, FULL } from '../registry/viewers.ts';
import { type Gather, listenToFiles } from '../studio/incoming.ts';
import { listenToKeys } from '../studio/keyboard.ts';
import { parseRoute } from '../studio/link.ts';
import { shell } from '../studio/panels/shell.ts';
import { Studio } from '../studio/studio.ts';

Object.assign(loaders, { definitions: DEFINITIONS, full: FULL });
defineElement(import.meta.url, true);
const studio = new Studio(WORKSPACES, shell);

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
follow();

// While this is held, the service worker keeps this release's files, though a later one has been deployed.
navigator.locks?.request(`cullery.release.${RELEASE}`, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});

// Keeping a copy for offline use downloads everything, so it waits for the first frame. Where it is refused, nothing else is lost.
studio.viewer.addEventListener('load', () => navigator.serviceWorker?.register('offline.js').catch(() => {}), {
  once: true,
});
