import { RELEASE } from '../generated/release.ts';
import { runtimes } from './runtimes.ts';
import { CulleryViewer } from './viewer.ts';

/** `script` is the address of the entry point, which has filled the loaders. */
export function defineElement(script: string, isWhole: boolean): void {
  runtimes.push({
    folder: script.replace(/[^/]*$/, ''),
    release: RELEASE,
    isWhole,
    loadLive: () => import('./live.ts'),
    loadViewer: async (workspace) => (await import('./load-viewer.ts')).loadViewer(workspace, 'small'),
  });
  if (globalThis.customElements && !customElements.get('cullery-viewer')) {
    customElements.define('cullery-viewer', CulleryViewer);
  }
}
