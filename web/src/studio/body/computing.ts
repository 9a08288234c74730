// Auto and the check, which run in the worker.
import { inWorker } from '../../jobs/client.ts';
import { showFindings } from '../findings.ts';
import type { Studio } from '../studio.ts';

const now = (): number => performance.now() / 1000;

export async function auto(studio: Studio, byItself = false): Promise<void> {
  const { viewport, activities, messages } = studio;
  const { project } = viewport;
  if (!project) return;
  const wasImported = project.state.body?.imported;
  const taken = await activities.run('compute', 'Masking', async (task) => {
    const input = project.editor.beginAuto(now(), byItself);
    return project.editor.finishAuto(await inWorker('engine', task, (jobs, report) => jobs.auto(input, report)), now());
  });
  if (taken === undefined) return;
  viewport.noteChange();
  if (taken) for (const line of project.state.body?.diagnostics ?? []) console.info(`Cullery: ${line}`);
  if (byItself) return;
  const inTheWay = project.state.problems.find(({ code }) =>
    ['no-body', 'no-garments', 'nothing-covered'].includes(code),
  );
  if (!taken) messages.warn('The outfit, a morph or a setting changed while Auto ran. Press Auto again.');
  else if (inTheWay?.severity === 'notice') messages.done(inTheWay.message);
  else if (inTheWay) messages.warn(inTheWay.message);
  else if (wasImported)
    messages.warn(
      'Auto has replaced the imported masks. Keep marks stay, and so does paint, which a PNG becomes. Undo takes Auto back.',
      true,
    );
}

export async function check(studio: Studio): Promise<void> {
  const editor = studio.viewport.project?.editor;
  if (!editor) return;
  const document = editor.snapshot();
  const taken = await studio.activities.run('check', 'Checking', async (task) =>
    editor.finishCheck(await inWorker('engine', task, (jobs, report) => jobs.check(document, report))),
  );
  showFindings(studio, taken, 'wardrobe');
}

/** Starts Auto whenever the editor says that a rebuild is due. */
export function watchForRebuilds(studio: Studio): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const look = (): void => {
    clearTimeout(timer);
    const { project } = studio.viewport;
    if (project?.workspace !== 'body') return;
    const wait = project.editor.rebuildWait(now(), studio.activities.running.has('compute'));
    if (wait === 0) void auto(studio, true);
    else if (wait !== undefined) timer = setTimeout(look, wait * 1000);
  };
  studio.viewport.listeners.add({ refreshed: look });
}
