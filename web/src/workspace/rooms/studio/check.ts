import type { RoomsJob } from '../../../generated/rooms.js';
import { showFindings } from '../../../studio/findings.ts';
import type { Studio } from '../../../studio/studio.ts';

/** Looks for what vanishes in plain sight, and shows the findings. */
export async function check(studio: Studio): Promise<void> {
  const { project } = studio.viewport;
  if (!project) return;
  const isTaken = await studio.activities.run('check', 'Checking', (task) =>
    project.run<RoomsJob>({ type: 'check' }, task),
  );
  showFindings(studio, isTaken, 'level');
}
