// Times the frames of a viewport.
import { Screen } from '../element/screen.ts';
import type { Viewport, ViewportListener } from '../element/viewport.ts';

/** A run ends after so many frames, unless `MAX_MILLISECONDS` pass first. */
const MAX_FRAMES = 120;
const MAX_MILLISECONDS = 4000;

/** In milliseconds. */
interface FrameTime {
  /** Until the last GL call. */
  cpu: number;
  /** Until the GPU has finished too. */
  total: number;
}

/** Settles when the viewport next says `event`, and rejects if it fails first. */
export function next(viewport: Viewport, event: 'loaded' | 'refreshed'): Promise<void> {
  let listener: ViewportListener;
  const heard = new Promise<void>((resolve, reject) => {
    listener = {
      [event]: resolve,
      failed: reject,
      broke: () => reject(new Error('Cullery has crashed.')),
      noticed: (message) => reject(new Error(message)),
    };
    viewport.listeners.add(listener);
  });
  return heard.finally(() => viewport.listeners.delete(listener));
}

/** Calls `change` before each frame. Reading a pixel back waits for the GPU, so the display's rate does not count. */
export async function timeFrames(viewport: Viewport, change: () => void): Promise<FrameTime[]> {
  const gl = Screen.shared.context;
  const times: FrameTime[] = [];
  const end = performance.now() + MAX_MILLISECONDS;
  while (times.length < MAX_FRAMES && performance.now() < end) {
    change();
    await next(viewport, 'refreshed');
    if (!viewport.lastFrameAt) continue;
    const cpu = performance.now() - viewport.lastFrameAt;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    times.push({ cpu, total: performance.now() - viewport.lastFrameAt });
  }
  return times;
}

/** The value that so large a `share` of them are at most. */
export function percentile(values: number[], share: number): number {
  return [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}
