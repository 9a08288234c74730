// Where a species, or the grass, grows.

import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Eye, X } from 'lucide';
import type { Channel, Chart, Habitat, Rule, VegetationState } from '../../../generated/vegetation.js';
import { tidy } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { picker, toggle } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { menuButton } from '../../../studio/controls/menu.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { acting } from './act.ts';
import { bounds, histogram } from './rule.ts';
import { CHANNELS } from './words.ts';

export function habitatSections(
  studio: Studio,
  { charts, why }: VegetationState,
  habitat: Habitat,
  change: (habitat: Habitat, done: boolean) => void,
): TemplateResult {
  const { rules, maskChannel, maskInvert, patches } = habitat;
  const set = (part: Partial<Habitat>, done = true): void => change({ ...habitat, ...part }, done);
  const ruleFields = (rule: Rule, index: number): TemplateResult => {
    const number = charts.findIndex(({ key }) => key === rule.map);
    const chart: Chart | undefined = charts[number];
    const label = chart?.label ?? rule.map;
    const replace = (rule: Rule, done: boolean): void =>
      set({ rules: rules.map((other, at) => (at === index ? rule : other)) }, done);
    const isShown = ({ overlay }: VegetationState): boolean => overlay.kind === 'map' && overlay.key === rule.map;
    const show = acting(
      ({ vegetation }) => ({
        type: 'setOverlay',
        overlay: isShown(vegetation) ? { kind: 'none' } : { kind: 'map', key: rule.map },
      }),
      { label: `Show ${label} on the ground`, icon: Eye, active: ({ vegetation }) => isShown(vegetation) },
    );
    return html`<div class="rule" role="group" aria-label=${label}>
      <header><span class="name" title=${chart?.help ?? ''}>${label}</span>${chart && commandButton(studio, show)}
        ${iconButton(X, `Remove the rule on ${label}`, () => set({ rules: rules.filter((other) => other !== rule) }))}</header>
      ${chart ? histogram(rule, chart, why?.values[number], replace) : html`<p class="note">There is no such map.</p>`}${bounds(rule, label, replace)}
    </div>`;
  };
  const unused = charts.filter(({ key }) => rules.every(({ map }) => map !== key));
  const addRule = ({ key, step }: Chart): void =>
    set({ rules: [...rules, { map: key, min: undefined, max: undefined, fade: tidy(step * 5) }] });
  const adding = menuButton(
    'Add a rule',
    'Keep it to a range of one more map',
    unused.map((chart) => [chart.label, () => addRule(chart)]),
  );
  const mask = html`${picker<Channel | undefined>({ label: 'Mask channel', help: 'The channel of the density mask that thins it', value: maskChannel, options: [[undefined, 'None'], ...CHANNELS], change: (maskChannel) => set({ maskChannel }) })}
    ${maskChannel ? toggle({ label: 'Invert', help: 'It grows only where that channel is cleared', value: maskInvert, changed: maskInvert, change: (maskInvert) => set({ maskInvert }), reset: () => set({ maskInvert: false }) }) : nothing}`;
  return html`${section('Rules', html`${rules.map(ruleFields)}${adding}`)}
    ${section('Mask and patches', html`${mask}${form(fieldsOf('patches'), patches, (patches, done) => set({ patches }, done), { isWide: true, resets: false })}`)}`;
}
