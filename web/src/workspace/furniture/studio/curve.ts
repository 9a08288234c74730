// Mis-culls against pieces hidden, as the padding varies.
import { html, nothing, svg, type TemplateResult } from 'lit/html.js';
import type { CheckState, Trial } from '../../../generated/furniture.js';
import { count } from '../../../jobs/words.ts';

/** The edges of the plot in the SVG, which leave room for the axes' labels. */
const LEFT = 34;
const RIGHT = 208;
const TOP = 30;
const BOTTOM = 170;
/** The key lies below the plot, where no label can meet another. */
const KEY_Y = BOTTOM + 44;
const KEY_WIDTH = 56;

type Padding = Trial['padding'];

/** Each line starts at no padding. */
const SERIES: [name: string, holds: (padding: Padding) => boolean][] = [
  ['height', ([width]) => width === 0],
  ['width', ([, height]) => height === 0],
  ['both', ([width, height]) => width === height],
];

export function paddingText([width, height]: Padding): string {
  if (width === height) return width === 0 ? 'nothing' : `both by ${width}`;
  return width === 0 ? `the height alone by ${height}` : `the width alone by ${width}`;
}

/** What is hidden is a mean over the places that were looked from. A click on a point sets its padding. */
export function curve({ curve, now, coverage: { places } }: CheckState, pad: (by: Padding) => void): TemplateResult {
  const all = [now, ...curve];
  const minHidden = Math.min(...all.map(({ hidden }) => hidden));
  const maxHidden = Math.max(...all.map(({ hidden }) => hidden));
  const maxMisCulls = Math.max(...all.map(({ misCulls }) => misCulls));
  const at = ({ hidden, misCulls }: Trial): [number, number] => [
    LEFT + ((RIGHT - LEFT) * (hidden - minHidden)) / (maxHidden - minHidden || 1),
    BOTTOM - ((BOTTOM - TOP) * misCulls) / (maxMisCulls || 1),
  ];
  const average = (views: number): string => (views / places).toLocaleString('en', { maximumSignificantDigits: 3 });

  const point = (trial: Trial): TemplateResult => {
    const [x, y] = at(trial);
    return svg`<circle class=${trial.misCulls === 0 ? 'correct' : nothing} cx=${x} cy=${y} r="3" @click=${() => pad(trial.padding)}>
      <title>Pad ${paddingText(trial.padding)}: ${average(trial.hidden)} hidden, and ${count(trial.misCulls)} mis-culls in all. Click to set it</title>
    </circle>`;
  };
  const line = ([name, holds]: (typeof SERIES)[number], index: number): TemplateResult => {
    const trials = curve.filter(({ padding }) => holds(padding));
    const keyX = 6 + index * KEY_WIDTH;
    return svg`<g class=${name}><polyline points=${trials.flatMap(at).join(' ')} />${trials.map(point)}
      <polyline points="${keyX} ${KEY_Y - 3} ${keyX + 12} ${KEY_Y - 3}" /><text class="start" x=${keyX + 15} y=${KEY_Y}>${name}</text></g>`;
  };
  const tick = (misCulls: number): TemplateResult => {
    const [, y] = at({ ...now, misCulls });
    return svg`<path class="axis" d="M${LEFT - 3} ${y}H${RIGHT + 4}" />
      <text class="end" x=${LEFT - 6} y=${y + 3}>${misCulls.toLocaleString('en', { notation: 'compact' })}</text>`;
  };
  const [nowX, nowY] = at(now);
  return html`<svg class="curve" viewBox="0 0 220 ${KEY_Y + 6}" role="img" aria-label="Mis-culls against pieces hidden, as the padding varies">
    <text class="start" x="6" y="12">Mis-culls at each padding. Click a point.</text>
    ${[...new Set([0, Math.round(maxMisCulls / 2), maxMisCulls])].map(tick)}
    <text class="start" x=${LEFT - 4} y=${BOTTOM + 14}>${average(minHidden)}</text>
    <text class="end" x=${RIGHT + 4} y=${BOTTOM + 14}>${average(maxHidden)}</text>
    <text x=${(LEFT + RIGHT) / 2} y=${BOTTOM + 27}>pieces hidden from a player</text>
    <circle class="now" cx=${nowX} cy=${nowY} r="6" />
    <circle class="now" cx=${10 + 3 * KEY_WIDTH} cy=${KEY_Y - 3} r="4" /><text class="start" x=${18 + 3 * KEY_WIDTH} y=${KEY_Y}>now</text>
    ${SERIES.map(line)}
  </svg>`;
}
