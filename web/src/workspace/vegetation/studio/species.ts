import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Copy, Trash2, X } from 'lucide';
import type { Species, VegetationState } from '../../../generated/vegetation.js';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import { picker, slider, textField } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { iconButton } from '../../../studio/controls/icon.ts';
import { menuButton } from '../../../studio/controls/menu.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { acting, edit } from './act.ts';
import { addModelsCommand } from './commands.ts';
import { habitatSections } from './habitat.ts';
import { FORMS, hex } from './words.ts';

export function speciesSections(studio: Studio, state: VegetationState, index: number): TemplateResult {
  const { species, color, height } = state.species[index];
  const set = (part: Partial<Species>, done = true): void =>
    edit(studio, { type: 'species', index, species: { ...species, ...part } }, done);
  const settings = (...keys: (keyof Species['settings'])[]): TemplateResult[] =>
    form(
      keys.flatMap((key) => fieldsOf('species').filter((field) => field.key === key)),
      species.settings,
      (settings, done) => set({ settings }, done),
      { isWide: true, resets: false },
    );

  const paint = ({ target }: Event): void => {
    const part = (at: number): number => Number.parseInt((target as HTMLInputElement).value.slice(at, at + 2), 16);
    set({ color: [part(1), part(3), part(5)] });
  };
  const generated = html`${picker({ label: 'Form', help: 'The kind of plant that is generated', value: species.form, options: FORMS, change: (form) => set({ form, color: undefined }) })}
    <div class="field" title="Of its leaves, petals or stone"><label><span class="name">Colour</span><input type="color" .value=${hex(color)} @change=${paint} /></label></div>
    ${settings('variants')}`;
  const model = (name: string): TemplateResult => html`<p class="spread"><span class="name">${name}</span>
    ${iconButton(X, `Do not use ${name}`, () => set({ models: species.models.filter((other) => other !== name) }))}</p>`;
  const spare = state.models.filter((name) => !species.models.includes(name));
  const reusing = menuButton(
    'Use a model of this project',
    'Add it as one more variant',
    spare.map((name) => [name, () => set({ models: [...species.models, name] })]),
  );
  const heightSlider = slider({
    label: 'Height',
    help: 'Each of its models is scaled to this, and then each plant by its own scale',
    value: height,
    min: 0.01,
    max: 1000,
    end: 60,
    step: 0.01,
    unit: 'm',
    power: 2,
    changed: false,
    change: (height, done) => set({ height }, done),
  });
  const duplicate = acting(() => ({ type: 'edit', edit: { type: 'duplicateSpecies', index } }), {
    label: 'Duplicate',
    icon: Copy,
  });
  const remove = acting(() => ({ type: 'edit', edit: { type: 'removeSpecies', index } }), {
    label: 'Remove',
    icon: Trash2,
  });

  return html`${section(
    species.name,
    html`${textField('Name', 'The name seeds the scatter, so renaming a species moves its plants', species.name, (name) => set({ name }))}
      ${settings('density', 'spacing', 'footprint')}<div class="pair">${commandButtons(studio, 'outlined', duplicate, remove)}</div>`,
  )}
    ${habitatSections(studio, state, species.habitat, (habitat, done) => set({ habitat }, done))}
    ${section(
      'Appearance',
      html`${species.models.length > 0 ? species.models.map(model) : generated}${spare.length > 0 ? reusing : nothing}
      ${commandButton(studio, addModelsCommand('Use your own model…', index), 'outlined')}${heightSlider}${settings('minScale', 'maxScale', 'alignment', 'baseRadius', 'sway', 'drawDistance')}`,
    )}
    ${section('Shade and seed', settings('canopyRadius', 'canopyOpacity', 'seed'), 'folded')}`;
}
