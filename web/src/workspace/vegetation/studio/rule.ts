// One rule, on a histogram of the terrain's values.

import { html, nothing, svg, type TemplateResult } from 'lit/html.js';
import type { Chart, Rule } from '../../../generated/vegetation.js';
import { measure, tidy } from '../../../jobs/words.ts';
import { numberBox } from '../../../studio/controls/fields.ts';

type End = 'min' | 'max';
type Change = (rule: Rule, done: boolean) => void;

/** The end that is being dragged. */
let held: End | undefined;

/** `mark` is the value at the place that was asked about. */
export function histogram(
  rule: Rule,
  { range: [low, high], step, bins, unit, label }: Chart,
  mark: number | undefined,
  change: Change,
): TemplateResult {
  const x = (value: number): number => ((value - low) / (high - low)) * 100;
  const within = (at: number): number => Math.min(Math.max(at, 0), 100);
  const limit = (at: number): number => Math.min(Math.max(at, -1e4), 1e4);
  const from = limit(x(rule.min ?? -1e9));
  const to = limit(x(rule.max ?? 1e9));
  const fade = limit(x(low + rule.fade));
  const under = ({ currentTarget, clientX }: PointerEvent): number => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return ((clientX - left) / width) * 100;
  };
  const drag =
    (done: boolean) =>
    (event: PointerEvent): void => {
      if (!held) return;
      const at = under(event);
      const end = held;
      const value = tidy(Math.round((low + (within(at) / 100) * (high - low)) / step) * step);
      // Past its own edge of the chart, an end is open.
      const min = at <= 0 ? undefined : Math.min(value, rule.max ?? value);
      const max = at >= 100 ? undefined : Math.max(value, rule.min ?? value);
      if (done) held = undefined;
      change({ ...rule, [end]: end === 'min' ? min : max }, done);
    };
  const take = (event: PointerEvent): void => {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    held = under(event) < (within(from) + within(to)) / 2 ? 'min' : 'max';
    drag(false)(event);
  };
  const bars = bins
    .map((bin, index) => `M${(index * 100) / bins.length} 10v${-bin * 9}h${85 / bins.length}V10z`)
    .join('');
  const weight = `M${from - fade} 10C${from - fade / 2} 10 ${from - fade / 2} 0 ${from} 0H${to}C${to + fade / 2} 0 ${to + fade / 2} 10 ${to + fade} 10`;
  return html`<div class="histogram" title="${label} over the terrain. Drag an end of the range, or past the edge to leave it open"
      @pointerdown=${take} @pointermove=${drag(false)} @pointerup=${drag(true)} @pointercancel=${drag(true)}>
    <svg viewBox="0 0 100 10" preserveAspectRatio="none" aria-hidden="true">${svg`<path class="bars" d=${bars} /><path class="weight" d=${weight} />
      ${[from, to].map((at) => svg`<path class="end" d="M${within(at)} 0v10" />`)}${mark === undefined ? nothing : svg`<path class="mark" d="M${within(x(mark))} 0v10" />`}`}</svg>
    <small>${measure(low)}</small><small>${measure(high, unit)}</small>
  </div>`;
}

/** The ends and the fade of a rule, as number boxes. */
export function bounds(rule: Rule, label: string, change: Change): TemplateResult {
  const end = (key: End, word: string): TemplateResult => {
    const value = rule[key];
    const set = (to?: number): void => change({ ...rule, [key]: to }, true);
    return html`<label>${word}${numberBox(`${label} ${word}`, value === undefined ? '' : String(tidy(value)), '', true, set, { means: 'any', change: set })}</label>`;
  };
  const fade = numberBox(`${label} fade`, String(tidy(rule.fade)), '', false, (fade) =>
    change({ ...rule, fade }, true),
  );
  return html`<div class="bounds">${end('min', 'from')}${end('max', 'to')}<label title="How far outside the range it thins out">fade${fade}</label></div>`;
}
