// Mis-culls against pieces hidden, as the padding varies.
import { html, nothing, svg, type TemplateResult } from 'lit/html.js';
import type { CheckState, Trial } from '../../../generated/furniture.js';
import { count } from '../../../jobs/words.ts';

/** The edges of the plot in the SVG, which leave room for the axes' labels. */
const LEFT = 10;
const RIGHT = 208;
const TOP = 28;
const BOTTOM = 112;
/** The key lies below the plot, where no label can meet another. */
const KEY_Y = 142;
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
    return svg`<circle class=${trial.misCulls === 0 ? 'sound' : nothing} cx=${x} cy=${y} r="3" @click=${() => pad(trial.padding)}>
      <title>Pad ${paddingText(trial.padding)}: ${average(trial.hidden)} hidden, and ${count(trial.misCulls)} mis-culls in all. Click to set it</title>
    </circle>`;
  };
  const line = ([name, holds]: (typeof SERIES)[number], index: number): TemplateResult => {
    const trials = curve.filter(({ padding }) => holds(padding));
    const keyX = LEFT - 4 + index * KEY_WIDTH;
    return svg`<g class=${name}><polyline points=${trials.flatMap(at).join(' ')} />${trials.map(point)}
      <polyline points="${keyX} ${KEY_Y - 3} ${keyX + 12} ${KEY_Y - 3}" /><text class="start" x=${keyX + 15} y=${KEY_Y}>${name}</text></g>`;
  };
  const [nowX, nowY] = at(now);
  return html`<svg class="curve" viewBox="0 0 220 148" role="img" aria-label="Mis-culls against pieces hidden, as the padding varies">
    <path class="axis" d="M${LEFT} ${TOP - 8}V${BOTTOM}H${RIGHT + 4}" />
    <text class="start" x=${LEFT - 4} y="10">↑ mis-culls over all places, up to ${count(maxMisCulls)}</text>
    <text class="start" x=${LEFT - 4} y="126">${average(minHidden)}</text>
    <text x="110" y="126">pieces hidden a view</text>
    <text class="end" x=${RIGHT + 4} y="126">${average(maxHidden)}</text>
    <circle class="now" cx=${nowX} cy=${nowY} r="6" />
    <circle class="now" cx=${LEFT + 3 * KEY_WIDTH} cy=${KEY_Y - 3} r="4" /><text class="start" x=${LEFT + 3 * KEY_WIDTH + 8} y=${KEY_Y}>now</text>
    ${SERIES.map(line)}
  </svg>`;
}
