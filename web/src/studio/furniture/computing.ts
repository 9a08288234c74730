import { inWorker } from '../../jobs/client.ts';
import { showFindings } from '../findings.ts';
import type { Studio } from '../studio.ts';

/** Looks for pieces that are hidden while in sight, in the worker. */
export async function check(studio: Studio, overWalk: boolean): Promise<void> {
  const editor = studio.viewport.project?.editor;
  if (!editor) return;
  const input = editor.beginFurnitureCheck(overWalk);
  const taken = await studio.activities.run('check', 'Checking', async (task) =>
    editor.finishFurnitureCheck(await inWorker('engine', task, (jobs, report) => jobs.checkFurniture(input, report))),
  );
  showFindings(studio, taken, 'build');
}
