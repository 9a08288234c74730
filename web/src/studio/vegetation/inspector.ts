import { keyed } from 'lit/directives/keyed.js';
import { html, type TemplateResult } from 'lit/html.js';
import { section } from '../controls/section.ts';
import type { Studio } from '../studio.ts';
import type { WithVegetation } from './act.ts';
import { maskSections, terrainSections, waterSections } from './ground.ts';
import { grassSections, pictureSections, weatherSections } from './life.ts';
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
    picture: pictureSections,
  };
  const own =
    topic.kind === 'species' ? speciesSections(studio, state, topic.place) : panels[topic.kind](studio, state);
  return html`${why && section('Why?', whyHere(studio, state, why))}${keyed(topic.kind, own)}`;
}
