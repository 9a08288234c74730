// The labels under the models that Compare shows, in the viewport and in a saved picture.
import { html, svg, type TemplateResult } from 'lit/html.js';
import type { GalleryState } from '../../../generated/detail.js';
import { counted, measure } from '../../../jobs/words.ts';

// In CSS pixels.
const LINE_HEIGHT = 14;
const PADDING = 4;
/** No character of the labels' font is wider on average. */
const CHARACTER_WIDTH = 6.5;
const GAP = 4;

interface Label {
  lines: string[];
  /** The point that it belongs to. */
  anchor: [number, number];
  left: number;
  top: number;
  width: number;
  height: number;
}

const overlap = (a: Label, b: Label): boolean =>
  a.left < b.left + b.width + GAP &&
  b.left < a.left + a.width + GAP &&
  a.top < b.top + b.height + GAP &&
  b.top < a.top + a.height + GAP;

/** Each goes under its model, or else to the nearest free place beside or below an earlier label. */
function placeLabels({ items }: GalleryState): Label[] {
  const placed: Label[] = [];
  for (const { label, triangles, error, at } of items) {
    if (!at) continue;
    const lines = [label, counted(triangles, 'triangle'), ...(error ? [`off by ${measure(error, 'px')}`] : [])];
    const width = Math.max(...lines.map(({ length }) => length)) * CHARACTER_WIDTH + 2 * PADDING;
    const height = lines.length * LINE_HEIGHT + 2 * PADDING;
    const wanted = { lines, anchor: at, left: at[0] - width / 2, top: at[1] + GAP, width, height };
    const lefts = [
      wanted.left,
      ...placed.flatMap((other) => [other.left + other.width + GAP + 1, other.left - width - GAP - 1]),
    ];
    const tops = [
      wanted.top,
      ...placed.map((other) => other.top + other.height + GAP + 1).filter((top) => top > wanted.top),
    ];
    const distance = ({ left, top }: Label): number => Math.hypot(left - wanted.left, top - wanted.top);
    const places = lefts.flatMap((left) => tops.map((top) => ({ ...wanted, left, top })));
    const free = places.filter((place) => !placed.some((other) => overlap(place, other)));
    placed.push(free.reduce((best, place) => (distance(place) < distance(best) ? place : best)));
  }
  return placed;
}

export function labels(gallery: GalleryState): TemplateResult {
  const placed = placeLabels(gallery);
  const leader = ({ anchor: [x, y], left, top, width }: Label): TemplateResult =>
    svg`<line x1=${x} y1=${y} x2=${left + width / 2} y2=${top} />`;
  const box = ({ lines: [name, triangles, error], left, top, width, height }: Label): TemplateResult =>
    html`<li .style=${`left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`}><b>${name}</b>${triangles}<small>${error}</small></li>`;
  return html`<div class="overlay exhibits" aria-hidden="true"><svg>${placed.map(leader)}</svg><ul>${placed.map(box)}</ul></div>`;
}

/** Light on dark, which reads on any background. */
export function drawLabels(picture: OffscreenCanvasRenderingContext2D, gallery: GalleryState): void {
  Object.assign(picture, { textAlign: 'center', textBaseline: 'middle', strokeStyle: '#888' });
  for (const { lines, anchor, left, top, width, height } of placeLabels(gallery)) {
    const middle = left + width / 2;
    picture.stroke(new Path2D(`M${anchor} L${middle},${top}`));
    picture.fillStyle = '#202226';
    picture.beginPath();
    picture.roundRect(left, top, width, height, PADDING);
    picture.fill();
    picture.fillStyle = '#fff';
    for (const [index, line] of lines.entries()) {
      picture.font = `${index === 0 ? 600 : 400} 11px system-ui, sans-serif`;
      picture.fillText(line, middle, top + PADDING + (index + 0.5) * LINE_HEIGHT, width - PADDING);
    }
  }
}
