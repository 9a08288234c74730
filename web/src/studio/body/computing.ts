// Auto and the check, which run in the worker.
import type { Studio } from '../studio.ts';

const now = (): number => performance.now() / 1000;

export async function auto(studio: Studio, byItself = false): Promise<void> {
  const { viewport, activities, messages } = studio;
  const { project } = viewport;
  const taken = project && (await activities.run('compute', 'Masking', (task) => project.auto(byItself, now, task)));
  if (!project || taken === undefined) return;
  viewport.noteChange();
  if (taken) for (const line of project.state.body?.diagnostics ?? []) console.info(`Cullery: ${line}`);
  if (byItself) return;
  const inTheWay = project.state.problems.find(({ code }) =>
    ['no-body', 'no-garments', 'nothing-covered'].includes(code),
  );
  if (!taken) messages.warn('The outfit, a morph or a setting changed while Auto ran. Press Auto again.');
  else if (inTheWay) messages.warn(inTheWay.message);
}

export async function check(studio: Studio): Promise<void> {
  const { project } = studio.viewport;
  if (project && (await studio.activities.run('check', 'Checking', (task) => project.check(task)))) {
    studio.reveal('outliner');
    requestAnimationFrame(() => document.querySelector('.fault')?.scrollIntoView({ block: 'center' }));
  }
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
