// The grass, the weather, and how the view is rendered.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { Rendering, Shading, VegetationState } from '../../../generated/vegetation.js';
import { commandButton, commandButtons } from '../../../studio/button.ts';
import { picker } from '../../../studio/controls/fields.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import { shareCommands } from '../../../studio/share/commands.ts';
import type { Studio } from '../../../studio/studio.ts';
import { act, edit } from './act.ts';
import { commands } from './commands.ts';
import { habitatSections } from './habitat.ts';
import { NO_FLOATS } from './legend.ts';

const RENDERINGS: [Rendering, string][] = [
  ['raster', 'Raster'],
  ['split', 'Side by side'],
  ['traced', 'Path traced'],
];
const SHADINGS: [Shading, string][] = [
  ['colour', 'Colour'],
  ['motion', 'Motion vectors'],
  ['depth', 'Depth'],
  ['furnace', 'Energy check (white furnace)'],
];

export function grassSections(studio: Studio, state: VegetationState): TemplateResult {
  const fields = (kind: 'number' | 'toggle'): TemplateResult[] =>
    form(
      fieldsOf('grass').filter(({ control }) => control.kind === kind),
      state.grass,
      (settings, done) => edit(studio, { type: 'grass', settings }, done),
    );
  const far = html`<p class="spread note">Blades show within ${state.grass.drawDistance} m.${commandButton(studio, commands.goClose, 'outlined')}</p>`;
  return html`${section('Grass', html`${state.counts.blades === 0 ? far : nothing}${fields('number')}`)}${section('Ground cover', fields('toggle'))}
    ${trampling(studio)}${habitatSections(studio, state, state.turf, (habitat, done) => edit(studio, { type: 'turf', habitat }, done))}`;
}

export function weatherSections(studio: Studio, { weather }: VegetationState): TemplateResult {
  const fields = form(fieldsOf('weather'), weather, (settings, done) =>
    edit(studio, { type: 'weather', settings }, done),
  );
  return html`${section('Weather', html`${fields}${commandButton(studio, commands.play, 'outlined')}`)}${trampling(studio)}`;
}

function trampling(studio: Studio): TemplateResult {
  return section(
    'Trampling',
    html`${commandButton(studio, commands.walk, 'outlined')}<div class="pair">${commandButtons(studio, 'outlined', commands.addNpc, commands.removeNpcs)}</div>`,
  );
}

export function renderingSections(
  studio: Studio,
  { renderSettings, rendering, shading, lacksFloatTargets }: VegetationState,
): TemplateResult {
  const fields = (...keys: (keyof typeof renderSettings)[]): TemplateResult[] =>
    form(fieldsOf('render', keys), renderSettings, (settings) => act(studio, { type: 'setRenderSettings', settings }), {
      isWide: true,
    });
  return html`${section(
    'Rendering',
    html`${lacksFloatTargets ? html`<p class="note">${NO_FLOATS}</p>` : nothing}
      ${picker({ label: 'Renderer', help: 'Both see the same scene', value: rendering, options: RENDERINGS, change: (rendering) => act(studio, { type: 'setRendering', rendering }) })}
      ${picker({ label: 'Show', help: 'The colours, or a view that checks them', value: shading, options: SHADINGS, change: (shading) => act(studio, { type: 'setShading', shading }) })}
      ${fields('taa', 'marksLeaves')}`,
  )}
    ${section('Path tracing', html`${fields('samples', 'denoises', 'bounces')}${rendering === 'split' ? fields('split') : nothing}${commandButton(studio, { ...shareCommands.saveScreenshot, label: 'Save it as a PNG' }, 'outlined')}`)}`;
}
