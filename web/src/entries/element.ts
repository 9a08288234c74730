import { viewerLoaders } from '../element/loaders.ts';
import { CulleryViewer } from '../element/viewer.ts';
import { VIEWERS } from '../registry/viewers.ts';

for (const [workspace, load] of Object.entries(VIEWERS)) viewerLoaders.set(workspace, load);

if (globalThis.customElements && !customElements.get('cullery-viewer')) {
  customElements.define('cullery-viewer', CulleryViewer);
}
