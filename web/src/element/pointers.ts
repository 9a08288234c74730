import type { Button, Phase } from '../generated/files.js';
import type { Action } from './editor.ts';

const BUTTONS: Button[] = ['primary', 'middle', 'secondary'];
/** A pen's other end. */
const ERASER_BUTTON = 5;
const PHASES = {
  pointerdown: 'down',
  pointermove: 'move',
  pointerup: 'up',
  pointerleave: 'gone',
  pointercancel: 'gone',
} satisfies Partial<Record<keyof HTMLElementEventMap, Phase>>;

/** Turns the mouse, pens and fingers on `canvas` into actions. Only a brush `needsPath` between two frames. */
export function listenToPointers(
  canvas: HTMLCanvasElement,
  needsPath: () => boolean,
  act: (action: Action) => void,
): void {
  for (const type of Object.keys(PHASES) as (keyof typeof PHASES)[]) {
    canvas.addEventListener(type, (event) => {
      if (type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
      const { left, top } = canvas.getBoundingClientRect();
      // A browser sends one move a frame. Those between keep a fast curve from turning into a polygon.
      const between =
        type === 'pointermove' && event.buttons && needsPath() ? (event.getCoalescedEvents?.() ?? []) : [];
      for (const { clientX, clientY } of between.length > 0 ? between : [event]) {
        act({
          type: 'pointer',
          phase: PHASES[type],
          id: event.pointerId,
          at: [clientX - left, clientY - top],
          button: BUTTONS[event.button] ?? 'primary',
          touch: event.pointerType === 'touch',
          shift: event.shiftKey || event.button === ERASER_BUTTON,
          alt: event.altKey,
          ctrl: event.ctrlKey,
        });
      }
    });
  }
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
}

/** The wheel zooms when `wanted` says so. A trackpad's pinch arrives as a wheel with Ctrl held. */
export function listenToWheel(
  canvas: HTMLCanvasElement,
  wanted: (event: WheelEvent) => boolean,
  act: (action: Action) => void,
): void {
  const zoom = (event: WheelEvent): void => {
    if (!wanted(event)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32) * (event.ctrlKey ? 6 : 1);
    act({ type: 'zoom', factor: Math.exp(Math.max(-200, Math.min(pixels, 200)) * 0.001) });
  };
  canvas.addEventListener('wheel', zoom, { passive: false });
}
