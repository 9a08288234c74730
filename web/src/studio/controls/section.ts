import { html, type TemplateResult } from 'lit/html.js';
import { ChevronRight } from 'lucide';
import { icon } from './icon.ts';

/** A part of a panel that folds. */
export function section(title: string, content: unknown, start: 'open' | 'folded' = 'open'): TemplateResult {
  return html`<details class="section" ?open=${start === 'open'}>
    <summary>${icon(ChevronRight)}<span>${title}</span></summary>
    <div class="content">${content}</div>
  </details>`;
}
