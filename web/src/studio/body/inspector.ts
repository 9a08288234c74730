import { html, nothing, type TemplateResult } from 'lit/html.js';
import { type BodyState, type Field, forms, type ItemState, type Role, type State } from '../../generated/engine.js';
import { commandButton } from '../controls/button.ts';
import { picker, tidy } from '../controls/fields.ts';
import { form } from '../controls/form.ts';
import { section } from '../controls/section.ts';
import { morphs } from '../panels/morphs.ts';
import type { Studio } from '../studio.ts';
import { count, counted } from '../words.ts';
import { act, commands } from './commands.ts';

/** The settings are declared with the most useful first. */
const BASIC_SETTINGS = 3;

const ROLES: [Role, string][] = [
  ['body', 'Body'],
  ['garment', 'Garment'],
  ['other', 'Other'],
];
const LAYERS = ['0, never hidden', '1, innermost', ...'23456789', '10, outermost'];
const UNITS: [metres: number, name: string][] = [
  [1, 'Metres'],
  [0.1, 'Decimetres'],
  [0.01, 'Centimetres'],
  [0.001, 'Millimetres'],
  [0.0254, 'Inches'],
  [0.3048, 'Feet'],
];

export function inspector(studio: Studio, state: State): TemplateResult {
  const { body } = state;
  const selected = body.items.find(({ item }) => item.node === state.selected);
  const unselected = html`<p class="note">Select a mesh to set its role or layer.</p>`;
  return html`${section(selected?.name ?? 'Mesh', selected ? mesh(studio, selected) : unselected)}
    ${section('Auto', auto(studio, body))}${section('Mask', mask(studio, body))}${morphs(studio, state)}`;
}

function mesh(studio: Studio, { item, guess, triangles, hidden }: ItemState): TemplateResult {
  const set = (change: Partial<typeof item>): void => act(studio, { type: 'setItem', item: { ...item, ...change } });
  const role = picker({
    label: 'Role',
    help: 'Garments hide the body and lower layers. Other meshes, such as hair and props, are left alone.',
    value: item.role,
    options: ROLES,
    changed: item.role !== guess.role,
    reset: () => set({ role: guess.role }),
    change: (role) => set({ role }),
  });
  const layer = picker({
    label: 'Layer',
    help: 'A garment hides those on lower layers. Equal layers leave each other alone.',
    value: item.layer,
    options: [...LAYERS.entries()],
    changed: item.layer !== guess.layer,
    reset: () => set({ layer: guess.layer }),
    change: (layer) => set({ layer }),
  });
  return html`${role}${item.role === 'garment' ? layer : nothing}
    <p class="note">${counted(triangles, 'triangle')}, ${count(hidden)} hidden</p>`;
}

function auto(studio: Studio, { probes, metresPerUnit, guessedUnit }: BodyState): TemplateResult {
  const settings = (fields: Field[]): TemplateResult[] =>
    form(fields, probes, (settings, done) => act(studio, { type: 'setProbes', settings }, done));
  const setUnit = (metresPerUnit: number): void => act(studio, { type: 'setUnit', metresPerUnit });
  const others = [metresPerUnit, guessedUnit].map(tidy).filter((size) => !UNITS.some(([known]) => known === size));
  const unit = picker({
    label: 'Model unit',
    help: 'What one unit of the file measures. Distances here are in metres, whatever the model is in.',
    value: tidy(metresPerUnit),
    options: [...UNITS, ...[...new Set(others)].map((size): [number, string] => [size, `${size} m`])],
    changed: metresPerUnit !== guessedUnit,
    reset: () => setUnit(guessedUnit),
    change: setUnit,
  });
  const fields = forms().probes;
  return html`${settings(fields.slice(0, BASIC_SETTINGS))}
    ${section('Advanced', [...settings(fields.slice(BASIC_SETTINGS)), unit], 'folded')}
    <p class="note">Changes apply when you next press Auto.</p>`;
}

function mask(studio: Studio, body: BodyState): TemplateResult {
  const { target, garment } = body;
  const names = new Map(body.items.map(({ item, name }) => [item.node, name]));
  const scope = (
    key: 'target' | 'garment',
    label: string,
    help: string,
    all: string,
    nodes: number[],
  ): TemplateResult => {
    const change = (node: number | undefined): void => act(studio, { type: 'setScope', target, garment, [key]: node });
    const options = [undefined, ...nodes].map((node): [typeof node, string] => [node, names.get(node ?? -1) ?? all]);
    return picker({
      label,
      help,
      value: body[key],
      options,
      change,
      changed: body[key] !== undefined,
      reset: () => change(undefined),
    });
  };
  return html`${scope('target', 'Paint on', 'The mesh that the brush works on', 'The body', body.targets)}
    ${scope('garment', 'Hidden by', 'Whose mask it is. It applies while that garment is worn.', 'Any garment', body.garments)}
    ${form(forms().brush, body.brush, (settings) => act(studio, { type: 'setBrush', settings }))}
    <div class="spread">
      <p class="note">${counted(body.hiddenInScope, 'triangle')}</p>
      ${commandButton(studio, commands.clear, 'outlined')}
    </div>`;
}
