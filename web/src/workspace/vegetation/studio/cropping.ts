// Chooses the part of a large heightmap to open, by a drag on its relief or by numbers.

import { styleMap } from 'lit/directives/style-map.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { count } from '../../../jobs/words.ts';
import { followPointer } from '../../../studio/controls/dragging.ts';
import { numberField } from '../../../studio/controls/fields.ts';

/** In samples, from the north-west corner. */
export type Crop = [column: number, row: number, width: number, height: number];
type Size = { width: number; height: number };
/** Undefined is the whole heightmap. */
type SetCrop = (crop: Crop | undefined) => void;

/** The cells a side that a terrain may have. */
const MAX_CELLS = 4096;
/** A drag of fewer pixels is a click, which takes the whole again. */
const MIN_DRAG = 4;

/** At least two samples a side, and within the heightmap. */
function fitted([column, row, width, height]: Crop, whole: Size): Crop {
  const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(Math.round(value), low), high);
  const [left, top] = [clamp(column, 0, whole.width - 2), clamp(row, 0, whole.height - 2)];
  return [left, top, clamp(width, 2, whole.width - left), clamp(height, 2, whole.height - top)];
}

export function cropBox(relief: HTMLCanvasElement, whole: Size, crop: Crop | undefined, set: SetCrop): TemplateResult {
  const startDrag = (start: PointerEvent): void => {
    const box = relief.getBoundingClientRect();
    const sampleAt = ({ clientX, clientY }: PointerEvent): number[] => [
      Math.max((clientX - box.left) / box.width, 0) * whole.width,
      Math.max((clientY - box.top) / box.height, 0) * whole.height,
    ];
    const follow = (now: PointerEvent): void => {
      const [[x0, y0], [x1, y1]] = [start, now].map(sampleAt);
      const dragged: Crop = [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)];
      const isClick = Math.hypot(now.clientX - start.clientX, now.clientY - start.clientY) < MIN_DRAG;
      set(isClick ? undefined : fitted(dragged, whole));
    };
    followPointer(relief, start, follow);
  };
  const [left, top, width, height] = (crop ?? []).map(
    (part, at) => `${(100 * part) / (at % 2 ? whole.height : whole.width)}%`,
  );
  return html`<div class="crop" @pointerdown=${startDrag}>
    ${relief}${crop ? html`<span style=${styleMap({ left, top, width, height })}></span>` : nothing}
  </div>`;
}

export function cropFields(whole: Size, crop: Crop | undefined, set: SetCrop): TemplateResult {
  const shown = crop ?? [0, 0, whole.width, whole.height];
  const stride = Math.ceil((Math.max(shown[2], shown[3]) - 1) / MAX_CELLS);
  const size = [shown[2], shown[3]].map((side) => count(Math.ceil(side / stride))).join(' × ');
  const field = (label: string, index: number): TemplateResult =>
    numberField(label, 'Of the part to open, in samples from the north-west corner', shown[index], '', (value) =>
      set(fitted(shown.map((part, at) => (at === index ? value : part)) as Crop, whole)),
    );
  return html`<p role="status">
      ${stride > 1 ? `It opens downsampled by ${stride}, at ${size}. Drag on the map to open one part in more detail.` : `This part opens in full detail, at ${size}.`}
    </p>
    ${['Left', 'Top', 'Columns', 'Rows'].map(field)}`;
}
