// Auto and the check, which run in the worker.
import type { Job } from '../../../generated/body-jobs.js';
import { runCheck } from '../../../studio/findings.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';

export function logDiagnostics({ body }: WithBody): void {
  for (const line of body.diagnostics) console.info(`Cullery: ${line}`);
}

export async function auto({ viewport, activities, messages }: Studio): Promise<void> {
  const { project } = viewport;
  if (!project) return;
  const wasImported = (project.state as WithBody).body.imported;
  const taken = await activities.run('compute', 'Masking', (task) => project.run<Job>({ type: 'auto' }, task));
  if (taken === undefined) return;
  viewport.noteChange();
  if (taken) logDiagnostics(project.state as WithBody);
  const blocker = project.state.problems.find(({ code }) =>
    ['no-body', 'no-garments', 'nothing-covered'].includes(code),
  );
  if (!taken) messages.warn('The outfit, a morph or a setting changed while Auto ran. Press Auto again.');
  else if (blocker?.severity === 'notice') messages.done(blocker.message);
  else if (blocker) messages.warn(blocker.message);
  else if (wasImported)
    messages.warn(
      'Auto has replaced the imported masks. Keep marks stay, and so does paint, which a PNG becomes. Undo takes Auto back.',
      true,
    );
}

export const check = (studio: Studio): Promise<void> => runCheck<Job>(studio, { type: 'check' }, 'outfit');
