import { inWorker } from '../../jobs/client.ts';
import type { Studio } from '../studio.ts';
import { keepFresh } from '../watching.ts';

/** Bakes the maps again in the worker whenever the ground has changed. */
export function watchTheGround(studio: Studio): void {
  keepFresh(
    studio,
    'vegetation',
    'Baking the maps',
    ({ vegetation }) => (vegetation?.needsBake ? vegetation.ground : undefined),
    async ({ editor }, task) => {
      const input = editor.beginBake();
      editor.finishBake(await inWorker('engine', task, (jobs, report) => jobs.bake(input, report)));
    },
  );
}
