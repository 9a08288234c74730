import type { Job } from '../../../generated/furniture-jobs.js';
import { showFindings } from '../../../studio/findings.ts';
import type { Studio } from '../../../studio/studio.ts';

/** Looks for pieces that are hidden while in sight, in the worker. */
export async function check(studio: Studio, overWalk: boolean): Promise<void> {
  const { project } = studio.viewport;
  if (!project) return;
  const isTaken = await studio.activities.run('check', 'Checking', (task) =>
    project.run<Job>({ type: 'check', overWalk }, task),
  );
  showFindings(studio, isTaken, 'build');
}
