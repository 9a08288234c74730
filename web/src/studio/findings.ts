import { html, nothing, type TemplateResult } from 'lit/html.js';
import { count } from '../jobs/words.ts';
import { commandButton } from './button.ts';
import { section } from './controls/section.ts';
import type { Studio } from './studio.ts';

/** What a check found. It offers to run `again` once the work has changed. */
export function findingsSection(
  studio: Studio,
  found: { count: number; stale: boolean },
  summary: string,
  again: (studio: Studio) => unknown,
  rows: TemplateResult,
): TemplateResult {
  const offer = html`<p class="spread note">These results are out of date.${commandButton(studio, { label: 'Check again', run: again }, 'outlined')}</p>`;
  const body = html`<p class="note">${summary}</p>${found.stale ? offer : nothing}${rows}`;
  return html`<div class="findings">${section(`Check (${count(found.count)})`, body)}</div>`;
}

/** After a check: brings its findings into view, or says that they were dropped since the `subject` has changed. */
export function showFindings(studio: Studio, taken: boolean | undefined, subject: string): void {
  if (taken === false) studio.messages.warn(`The ${subject} changed while the check ran. Press Check again.`);
  if (!taken) return;
  studio.reveal('outliner');
  requestAnimationFrame(() => document.querySelector('.findings')?.scrollIntoView({ block: 'start' }));
}
