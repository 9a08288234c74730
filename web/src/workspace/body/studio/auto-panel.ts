// How Auto runs, in the inspector.

import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { AutoSettings, BodyState, Method, Slot } from '../../../generated/body.js';
import { tidy } from '../../../jobs/words.ts';
import { picker, toggle } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';
import { act, change } from './act.ts';
import { optionsOf, SLOTS } from './names.ts';

/** How many of each method's settings show unfolded. They are declared with the most useful first. */
const BASIC = { sweep: 2, probes: 3 };
const METHODS: Record<Method, string> = { poses: 'Pose-safe', probes: 'Probes, one pose' };
const UNITS: [metres: number, name: string][] = [
  [1, 'Metres'],
  [0.1, 'Decimetres'],
  [0.01, 'Centimetres'],
  [0.001, 'Millimetres'],
  [0.0254, 'Inches'],
  [0.3048, 'Feet'],
];

export function autoPanel(studio: Studio, { body }: WithBody): TemplateResult {
  const { auto, morphs } = body;
  const set = (change: Partial<AutoSettings>, done = true): void =>
    act(studio, { type: 'setAuto', settings: { ...auto, ...change } }, done);
  const fields = (group: 'sweep' | 'probes' | 'rebuild'): TemplateResult[] =>
    form(fieldsOf(group), auto[group], (settings, done) => set({ [group]: settings }, done));
  const method = picker({
    label: 'Method',
    help: 'Pose-safe renders the character in many poses, and takes seconds. Probes cast rays in the rest pose only, and are instant.',
    value: auto.method,
    options: optionsOf(METHODS),
    change: (method) => set({ method }),
    changed: auto.method !== 'poses',
    reset: () => set({ method: 'poses' }),
  });
  const group = auto.method === 'poses' ? 'sweep' : 'probes';
  const varied = ticks(
    morphs.map(({ name }) => [name, name]),
    auto.variedMorphs,
    [],
    (name) => `Make the masks hold at every weight of ${name}, and check them there`,
    (variedMorphs) => set({ variedMorphs }),
  );
  const ignored = ticks<Slot>(
    optionsOf(SLOTS),
    body.ignoredSlots,
    ['hair', 'face'],
    (name) => `Garments in the ${name} slot hide nothing, and nothing hides them`,
    (slots) => change(studio, { type: 'setIgnoredSlots', slots }),
  );
  const own = fields(group);
  return html`${method}${own.slice(0, BASIC[group])}
    ${varied.length > 0 ? section(`Morphs to vary (${auto.variedMorphs.length})`, varied, 'folded') : nothing}
    ${section('Advanced', [...own.slice(BASIC[group]), manualMasks(studio, body), unit(studio, body)], 'folded')}
    ${section('Ignored slots', ignored, 'folded')}
    ${section('Rebuild', [...fields('rebuild'), html`<p class="note log" role="log">${body.diagnostics.join('\n')}</p>`], 'folded')}`;
}

/** A tick box for each of `all`. */
function ticks<Key>(
  all: [Key, string][],
  ticked: Key[],
  usual: Key[],
  help: (label: string) => string,
  set: (ticked: Key[]) => void,
): TemplateResult[] {
  return all.map(([key, label]) => {
    const value = ticked.includes(key);
    const others = ticked.filter((other) => other !== key);
    const change = (on: boolean): void => set(on ? [...others, key] : others);
    return toggle({
      label,
      help: help(label),
      value,
      change,
      changed: value !== usual.includes(key),
      reset: () => change(!value),
    });
  });
}

function manualMasks(studio: Studio, { useManualMasks }: BodyState): TemplateResult {
  const set = (used: boolean): void => change(studio, { type: 'useManualMasks', used });
  const help =
    'Apply paint and keep marks on top of what Auto finds. Off, they count only for garments in Manual mode.';
  return toggle({
    label: 'Manual masks on top of Auto',
    help,
    value: useManualMasks,
    change: set,
    changed: !useManualMasks,
    reset: () => set(true),
  });
}

function unit(studio: Studio, { metresPerUnit, guessedUnit }: BodyState): TemplateResult {
  const set = (metresPerUnit: number): void => change(studio, { type: 'setUnit', metresPerUnit });
  const others = [metresPerUnit, guessedUnit].map(tidy).filter((size) => !UNITS.some(([known]) => known === size));
  return picker({
    label: 'Model unit',
    help: 'What one unit of the file measures. Distances here are in metres, whatever the model is in.',
    value: tidy(metresPerUnit),
    options: [...UNITS, ...[...new Set(others)].map((size): [number, string] => [size, `${size} m`])],
    change: set,
    changed: metresPerUnit !== guessedUnit,
    reset: () => set(guessedUnit),
  });
}
