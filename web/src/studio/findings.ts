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

/** Runs a check, and brings its findings into view, or says that they were dropped since the `subject` has changed. */
export async function runCheck<Job>(studio: Studio, job: Job, subject: string): Promise<void> {
  const { project } = studio.viewport;
  if (!project) return;
  const isTaken = await studio.activities.run('check', 'Checking', (task) => project.run(job, task));
  if (isTaken === false) studio.messages.warn(`The ${subject} changed while the check ran. Press Check again.`);
  if (!isTaken) return;
  studio.reveal('outliner');
  requestAnimationFrame(() => document.querySelector('.findings')?.scrollIntoView({ block: 'start' }));
}
