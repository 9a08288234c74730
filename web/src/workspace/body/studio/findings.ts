// What the check found: the changes at rest, and then the rest, worst first.
import { guard } from 'lit/directives/guard.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Check, Scale, Wrench } from 'lucide';
import type { Finding, FindingsState } from '../../../generated/body.js';
import { counted } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { showDialog } from '../../../studio/controls/dialog.ts';
import { icon, iconButton } from '../../../studio/controls/icon.ts';
import { findingsSection } from '../../../studio/findings.ts';
import type { Studio } from '../../../studio/studio.ts';
import { bodyEditor, type WithBody } from '../state.ts';
import { area, atRest, coverage, pokedAtRest } from '../why.ts';
import { act } from './act.ts';
import { check } from './computing.ts';

const TRADE_OFF =
  'A trade-off: fixing it would do more harm in other poses, or change the rest pose. Paint it if this pose matters more';

function comparison(studio: Studio, { imageSize: size, changed, fixed }: FindingsState): unknown {
  if (!size) return nothing;
  const canvas = (): HTMLCanvasElement => {
    const [width, height] = size;
    const element = Object.assign(document.createElement('canvas'), { width, height, role: 'img' });
    element.ariaLabel = 'The largest change at rest, without the masks and with them';
    const { project } = studio.viewport;
    const rgba = project && bodyEditor(project.editor).checkImage();
    if (rgba) element.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width), 0, 0);
    return element;
  };
  const figure = (content: unknown): TemplateResult =>
    html`<figure class="comparison">${content}<figcaption class="note"><span>Before</span><span>After</span></figcaption></figure>`;
  const enlarge = (): unknown =>
    showDialog(
      'The largest change at rest',
      html`${figure(canvas())}<footer><button class="button primary-look" autofocus>Close</button></footer>`,
    );
  return figure(
    html`<button title="Enlarge" @click=${enlarge}>${guard([studio.viewport.project, changed, fixed], canvas)}</button>`,
  );
}

export function findings(studio: Studio, { body }: WithBody): unknown {
  if (!body.findings) return nothing;
  const { list, holes, pokes, shown } = body.findings;
  const row = (
    { kind, mesh, garment, clip, time, isFixed, isTradeOff, ...finding }: Finding,
    index: number,
  ): TemplateResult => {
    const what = { changed: `Cut away: ${mesh}`, hole: `Hole in ${mesh}`, poke: `${mesh} through ${garment}` }[kind];
    const fixHelp = {
      changed: 'Fix: keep these triangles',
      hole: 'Fix: keep those triangles that show more than they poke',
      poke: 'Fix: hide those triangles that poke more than they show',
    }[kind];
    return html`<li class=${isFixed ? 'taken-off' : nothing}>
      <button class="row two-line" title="${what}. Show it" aria-pressed=${index === shown} @click=${() => act(studio, { type: 'showFinding', index })}>
        <span class="name">${what}<small>${area(finding.area)} · ${clip === undefined ? 'at rest' : `${clip}, ${time.toFixed(2)} s`}</small></span>
      </button>
      ${isTradeOff ? html`<span class="trade" role="img" aria-label=${TRADE_OFF} title=${TRADE_OFF}>${icon(Scale)}</span>` : iconButton(isFixed ? Check : Wrench, isFixed ? 'Fixed' : fixHelp, () => act(studio, { type: 'fixFinding', index }), isFixed)}
    </li>`;
  };
  const [tooMuch, tooLittle] =
    body.auto.method === 'poses'
      ? ['Raise Hole penalty', 'Lower Hole penalty']
      : ['Raise Covered corners', 'Raise Surface distance'];
  const summary = `In an average view, ${area(holes)} of holes and ${area(pokes)} of poke-through.`;
  const remedy = body.items.some(({ hidden }) => hidden > 0) ? tooLittle : 'Press Auto';
  const poked = pokedAtRest(body.findings);
  const tuning = holes > pokes ? `${tooMuch} to hide less.` : `${remedy} to hide more.`;
  const advice =
    poked === undefined
      ? tuning
      : `If what stands out of ${poked} at rest is not meant to show, set its Fit at rest to Clipping.`;
  const fixable = list.flatMap(({ isFixed, isTradeOff }, index) => (isFixed || isTradeOff ? [] : [index]));
  const fixAll = {
    label: `Fix ${fixable.length}`,
    help: 'Fix all that can be, as one undo step',
    run(): void {
      for (const index of fixable) act(studio, { type: 'fixFinding', index }, index === fixable.at(-1));
    },
  };
  const tradeOffs = list.filter(({ isTradeOff }) => isTradeOff).length;
  const offer = html`<p class="spread note">${tradeOffs > 0 ? `${counted(tradeOffs, 'trade-off')} will be left.` : 'All can be fixed.'}${commandButton(studio, fixAll, 'outlined')}</p>`;
  const allClear = body.findings.compared > 0 ? 'No holes and no poke-through.' : '';
  const inMotion = holes + pokes === 0 ? allClear : `${summary} ${advice}`;
  return findingsSection(
    studio,
    body.findings,
    `${coverage(body.findings)} ${atRest(body.findings)}`,
    check,
    html`${comparison(studio, body.findings)}<p class="note">${inMotion}</p>${fixable.length > 1 ? offer : nothing}<ul class="rows" aria-label="Findings">${list.map(row)}</ul>`,
  );
}
