// Mis-culls against pieces hidden, as the padding varies.
import { html, nothing, svg, type TemplateResult } from 'lit/html.js';
import type { CheckState, Trial } from '../../generated/engine.js';

/** The plot's own corner of the picture, which leaves room for the axes' labels. */
const [LEFT, RIGHT, TOP, BOTTOM] = [10, 208, 24, 112];
/** A point is labelled only if it is this far from the last that was. */
const LABEL_ROOM = 20;

/** Both axes are averages over the places that were looked from. A click on a point sets its padding. */
export function curve({ curve, now, places: [places] }: CheckState, pad: (by: number) => void): TemplateResult {
  const all = [now, ...curve];
  const [least, most] = [Math.min, Math.max].map((pick) => pick(...all.map(({ hidden }) => hidden)));
  const worst = Math.max(...all.map(({ misCulls }) => misCulls));
  const at = ({ hidden, misCulls }: Trial): [number, number] => [
    LEFT + ((RIGHT - LEFT) * (hidden - least)) / (most - least || 1),
    BOTTOM - ((BOTTOM - TOP) * misCulls) / (worst || 1),
  ];
  const average = (views: number): string => (views / places).toLocaleString('en', { maximumSignificantDigits: 3 });

  let labelled: [number, number] | undefined;
  const point = (trial: Trial): TemplateResult => {
    const [x, y] = at(trial);
    const hasRoom = !labelled || Math.hypot(x - labelled[0], y - labelled[1]) > LABEL_ROOM;
    if (hasRoom) labelled = [x, y];
    return svg`<g class="point ${trial.misCulls === 0 ? 'sound' : ''}" @click=${() => pad(trial.padding)}>
      <title>Padding ${trial.padding}: ${average(trial.hidden)} hidden, ${average(trial.misCulls)} of them in sight. Click to set it</title>
      <circle cx=${x} cy=${y} r="3" />${hasRoom ? svg`<text x=${x - 3} y=${y - 6}>${trial.padding}</text>` : nothing}
    </g>`;
  };
  const [nowX, nowY] = at(now);
  return html`<svg class="curve" viewBox="0 0 220 128" role="img" aria-label="Mis-culls against pieces hidden, as the padding varies">
    <path class="axis" d="M${LEFT} ${TOP - 8}V${BOTTOM}H${RIGHT + 4}" />
    <text class="start" x=${LEFT - 4} y="10">↑ ${average(worst)} mis-culls a view, by padding</text>
    <text class="start" x=${LEFT - 4} y="126">${average(least)}</text>
    <text x="110" y="126">pieces hidden</text>
    <text class="end" x=${RIGHT + 4} y="126">${average(most)}</text>
    <polyline points=${curve.flatMap(at).join(' ')} />
    <circle class="now" cx=${nowX} cy=${nowY} r="6" />
    ${curve.map(point)}
  </svg>`;
}
