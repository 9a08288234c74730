import { html, type TemplateResult } from 'lit/html.js';
import type { Studio } from '../studio.ts';

/** The viewport's second, smaller image. */
export function insetCard(
  { viewport: { canvas, inset } }: Studio,
  label: string,
  help: string,
  click: () => void,
  hidden = false,
): TemplateResult {
  // Both cameras are as wide as the viewport, so the small image must be too.
  inset.style.aspectRatio = `${canvas.clientWidth} / ${canvas.clientHeight}`;
  return html`<button class="card player-view" title=${help} ?hidden=${hidden} @click=${click}>${inset}<span>${label}</span></button>`;
}
