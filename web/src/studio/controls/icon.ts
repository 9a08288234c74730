import { guard } from 'lit/directives/guard.js';
import { html, type TemplateResult } from 'lit/html.js';
import { createElement, type IconNode } from 'lucide';

export function icon(shape: IconNode): unknown {
  return guard([shape], () => createElement(shape, { class: 'icon', 'aria-hidden': 'true' }));
}

/** A small button for one row or one field. */
export function iconButton(shape: IconNode, label: string, click: () => unknown, disabled = false): TemplateResult {
  return html`<button class="button icon-look small" title=${label} aria-label=${label} ?disabled=${disabled} @click=${click}>
    ${icon(shape)}
  </button>`;
}
