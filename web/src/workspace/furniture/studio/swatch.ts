import { html, type TemplateResult } from 'lit/html.js';
import type { Reason } from '../../../generated/furniture.js';

/** The colour that the viewport gives a reason. */
export function swatch(reason: Reason | 'left-out' | undefined): TemplateResult {
  return html`<i class="reason ${reason}"></i>`;
}
