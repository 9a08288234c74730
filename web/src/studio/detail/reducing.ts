import { inWorker } from '../../jobs/client.ts';
import type { Studio } from '../studio.ts';
import { keepFresh } from '../watching.ts';

/** Makes the levels and the proxies again in the worker whenever the roles or the ratios have changed. */
export function watchTheKit(studio: Studio): void {
  keepFresh(
    studio,
    'detail',
    'Making the proxies',
    ({ detail, version }) => (detail?.needsKit ? { version } : undefined),
    async ({ editor }, task) => {
      const input = editor.beginKit();
      editor.finishKit(await inWorker('engine', task, (jobs, report) => jobs.makeKit(input, report)));
    },
  );
}
