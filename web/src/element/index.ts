import { CulleryViewer } from './viewer.ts';

if (globalThis.customElements && !customElements.get('cullery-viewer')) {
  customElements.define('cullery-viewer', CulleryViewer);
}
