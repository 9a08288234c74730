import { keyed } from 'lit/directives/keyed.js';
import { html, type TemplateResult } from 'lit/html.js';
import type { VegetationState } from '../../generated/engine.js';
import { fieldsOf, form } from '../controls/form.ts';
import { section } from '../controls/section.ts';
import type { Studio } from '../studio.ts';
import { edit, type WithVegetation } from './act.ts';
import { maskSections, terrainSections, waterSections } from './ground.ts';
import { habitatSections } from './habitat.ts';
import { speciesSections } from './species.ts';
import { whyHere } from './why.ts';

export function inspector(studio: Studio, { vegetation: state }: WithVegetation): TemplateResult {
  const { why, topic } = state;
  const panels = { terrain: terrainSections, water: waterSections, mask: maskSections, grass: grassSections };
  const own =
    topic.kind === 'species' ? speciesSections(studio, state, topic.place) : panels[topic.kind](studio, state);
  return html`${why && section('Why here?', whyHere(studio, state, why))}${keyed(topic.kind, own)}`;
}

function grassSections(studio: Studio, state: VegetationState): TemplateResult {
  return html`${section(
    'Grass',
    form(fieldsOf('grass'), state.grass, (settings, done) => edit(studio, { type: 'grass', settings }, done)),
  )}
    ${habitatSections(studio, state, state.turf, (habitat, done) => edit(studio, { type: 'turf', habitat }, done))}`;
}
