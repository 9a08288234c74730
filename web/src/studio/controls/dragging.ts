/** Calls `follow` with the press that `start`s a drag on `element`, and with each move until it is let go. */
export function followPointer(element: HTMLElement, start: PointerEvent, follow: (now: PointerEvent) => void): void {
  element.setPointerCapture(start.pointerId);
  element.addEventListener('pointermove', follow);
  element.addEventListener('lostpointercapture', () => element.removeEventListener('pointermove', follow), {
    once: true,
  });
  follow(start);
}
