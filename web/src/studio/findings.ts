import type { Studio } from './studio.ts';

/** After a check: brings its findings into view, or says that they were dropped since the `subject` has changed. */
export function showFindings(studio: Studio, taken: boolean | undefined, subject: string): void {
  if (taken === false) studio.messages.warn(`The ${subject} changed while the check ran. Press Check again.`);
  if (!taken) return;
  studio.reveal('outliner');
  requestAnimationFrame(() => document.querySelector('.findings')?.scrollIntoView({ block: 'start' }));
}
