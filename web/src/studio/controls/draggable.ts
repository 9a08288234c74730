const KEY_STEP = 24;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-KEY_STEP, 0],
  ArrowRight: [KEY_STEP, 0],
  ArrowUp: [0, -KEY_STEP],
  ArrowDown: [0, KEY_STEP],
};

/**
 * Listens on a panel's title, and moves the panel by pointer or arrow keys. The place goes into `--x` and `--y` of
 * the panel's parent, as shares of the room that there is, so the panel stays in view through any resize.
 */
export function dragPanel(event: PointerEvent | KeyboardEvent): void {
  const title = event.currentTarget as HTMLElement;
  const panel = title.parentElement as HTMLElement;
  const area = panel.parentElement as HTMLElement;
  const start = panel.getBoundingClientRect();
  const bounds = area.getBoundingClientRect();
  const move = (x: number, y: number): void => {
    const share = (offset: number, room: number): string =>
      String(Math.max(0, Math.min(offset / Math.max(room, 1), 1)));
    area.style.setProperty('--x', share(start.left + x - bounds.left, bounds.width - start.width));
    area.style.setProperty('--y', share(start.top + y - bounds.top, bounds.height - start.height));
  };

  if ((event.target as Element).closest('button')) return;
  if (event instanceof KeyboardEvent) {
    if (event.key in ARROWS) move(...ARROWS[event.key]);
    return;
  }
  title.setPointerCapture(event.pointerId);
  title.onpointermove = (now): void => {
    if (title.hasPointerCapture(now.pointerId)) move(now.clientX - event.clientX, now.clientY - event.clientY);
  };
}
