// Draws each sample, and makes a table of how long that took.
import { Project } from '../element/project.ts';
import { Screen } from '../element/screen.ts';
import { Viewport } from '../element/viewport.ts';
import { explain } from '../jobs/errors.ts';
import type { WorkspaceId } from '../jobs/workspaces.ts';
import { next, percentile, timeFrames } from './timing.ts';

/** One row of the table. */
export interface Scene {
  name: string;
  workspace: WorkspaceId;
  /** Changes the workspace's scene of the row before, or else its sample as it opens. */
  setUp?(viewport: Viewport): void;
  /** For a scene that is timed while the camera is still: what it has achieved. */
  result?(project: Project): string;
}

const COLUMNS = ['Pixels', 'Opens in', 'Frames', 'Median', '95%', 'CPU'];
const row = (name: string, cells: (string | number)[]): string =>
  name.padEnd(26) + cells.map((cell) => String(cell).padStart(12)).join('');
const milliseconds = (time: number | undefined): string => (time === undefined ? '–' : `${time.toFixed(1)} ms`);

/** `print` hears each line as it is ready, and `announce` the name of each scene as it starts. */
export async function runScenes(
  scenes: Scene[],
  stage: HTMLElement,
  print: (line: string) => void,
  announce: (name: string) => void,
): Promise<void> {
  const viewport = new Viewport();
  viewport.isLocked = true;
  stage.append(viewport.canvas);
  viewport.attach();
  print(row('Scene', COLUMNS));
  for (const scene of scenes) {
    announce(scene.name);
    // A viewer that is out of view draws nothing.
    viewport.canvas.scrollIntoView({ block: 'nearest' });
    print(await measure(viewport, scene).catch((error) => `${scene.name.padEnd(26)}Failed: ${explain(error)}`));
  }
  viewport.show(undefined);
  viewport.detach();
  viewport.canvas.remove();
  print(`\nGraphics resets: ${Screen.shared.losses}`);
}

async function measure(viewport: Viewport, { name, workspace, setUp, result }: Scene): Promise<string> {
  let opening = '';
  if (viewport.project?.workspace !== workspace) {
    const began = performance.now();
    viewport.show(await Project.sample({ workspace }, {}));
    await next(viewport, 'loaded');
    opening = `${((performance.now() - began) / 1000).toFixed(2)} s`;
  }
  setUp?.(viewport);
  const frames = await timeFrames(viewport, () =>
    result ? viewport.invalidate() : viewport.act({ type: 'turn', x: 2, y: 0 }),
  );
  const totals = frames.map(({ total }) => total);
  const cpu = frames.map(({ cpu }) => cpu);
  const times = [percentile(totals, 0.5), percentile(totals, 0.95), percentile(cpu, 0.5)].map(milliseconds);
  const { width, height } = viewport.canvas;
  const line = row(name, [`${width} × ${height}`, opening, frames.length, ...times]);
  return result ? `${line}   ${result(viewport.project as Project)}` : line;
}
