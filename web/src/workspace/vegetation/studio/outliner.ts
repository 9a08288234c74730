import { html, nothing, type TemplateResult } from 'lit/html.js';
import { Aperture, ArrowDown, ArrowUp, Brush, CloudSun, type IconNode, Mountain, Sprout, Waves } from 'lucide';
import type { Preset, SpeciesState, Topic } from '../../../generated/vegetation.js';
import { count } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import { icon, iconButton } from '../../../studio/controls/icon.ts';
import { type MenuItem, menuButton } from '../../../studio/controls/menu.ts';
import { rowList } from '../../../studio/controls/row-list.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { options } from '../../../studio/words.ts';
import { vegetationOf, type WithVegetation } from '../state.ts';
import { act, edit } from './act.ts';
import { commands } from './commands.ts';
import { FORMS, hex } from './words.ts';

const PRESETS = options<Preset>(['temperate', 'alpine', 'arid']);

export function outliner(studio: Studio, state: WithVegetation): TemplateResult {
  const { topic, species, biome } = state.vegetation;
  const choose = (topic: Topic): void => {
    act(studio, { type: 'select', topic });
    studio.act({ type: 'reveal' });
    studio.reveal('inspector');
  };
  const part = (kind: Exclude<Topic['kind'], 'species'>, label: string, shape: IconNode): TemplateResult => html`<li>
    <button class="row" aria-pressed=${topic.kind === kind} @click=${() => choose({ kind })}>${icon(shape)}<span class="name">${label}</span></button>
  </li>`;
  const row = ({ species: { name }, color, plants }: SpeciesState, index: number): unknown => {
    if (!name.toLowerCase().includes(studio.search.trim().toLowerCase())) return nothing;
    const isSelected = topic.kind === 'species' && topic.index === index;
    const move = (shape: IconNode, label: string, to: number): TemplateResult =>
      iconButton(shape, label, () => edit(studio, { type: 'moveSpecies', index, to }), to < 0 || to === species.length);
    return html`<li>
      <button class="row" aria-pressed=${isSelected} @click=${() => choose({ kind: 'species', index })} @dblclick=${() => studio.run(commands.goClose)}>
        <i class="reason" .style=${`background: ${hex(color)}`}></i><span class="name">${name}</span><small>${count(plants)}</small>
      </button>
      ${isSelected ? [move(ArrowUp, 'Place it earlier, so that others make way for it', index - 1), move(ArrowDown, 'Place it later', index + 1)] : nothing}
    </li>`;
  };
  const usePreset = (preset: Preset): void => {
    edit(studio, { type: 'preset', preset });
    const rainfall = count(vegetationOf(studio.state)?.ground.climate.rainfall ?? 0);
    studio.messages.done(
      `The ${preset} preset has replaced the species, and set the rainfall to ${rainfall} mm. Undo brings them back.`,
    );
  };
  const presets = menuButton(
    `Biome: ${biome}`,
    'Replace all species, and the rainfall, with those of a preset',
    PRESETS.map(([preset, label]) => [label, () => usePreset(preset)]),
  );
  const adding = menuButton('Add a species', 'Add a generated plant, or a model of your own', [
    ['Your own model…', () => studio.run(commands.addModels)],
    ...FORMS.map(([form, label]): MenuItem => [label, () => edit(studio, { type: 'addSpecies', form })]),
  ]);
  const choosers = html`<div class="chooser">${presets}${commandButton(studio, commands.reseed)}</div>
    <div class="chooser">${adding}</div>`;
  return html`${section('Scene', html`<ul class="rows scene" aria-label="Scene">${[part('terrain', 'Terrain', Mountain), part('water', 'Water', Waves), part('mask', 'Mask', Brush), part('grass', 'Grass', Sprout), part('weather', 'Weather', CloudSun), part('rendering', 'Rendering', Aperture)]}</ul>`)}
    ${rowList('Species', species.length, species.map(row), 'open', choosers)}`;
}
