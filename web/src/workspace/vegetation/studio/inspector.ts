import { keyed } from 'lit/directives/keyed.js';
import { html, type TemplateResult } from 'lit/html.js';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithVegetation } from '../state.ts';
import { grassSections, renderingSections, weatherSections } from './environment.ts';
import { maskSections, terrainSections, waterSections } from './ground.ts';
import { speciesSections } from './species.ts';
import { whyHere } from './why.ts';

export function inspector(studio: Studio, { vegetation: state }: WithVegetation): TemplateResult {
  const { why, topic } = state;
  const panels = {
    terrain: terrainSections,
    water: waterSections,
    mask: maskSections,
    grass: grassSections,
    weather: weatherSections,
    rendering: renderingSections,
  };
  const own =
    topic.kind === 'species' ? speciesSections(studio, state, topic.index) : panels[topic.kind](studio, state);
  return html`${why && section('Why?', whyHere(studio, state, why))}${keyed(topic.kind, own)}`;
}
