import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithDetail } from '../state.ts';
import { table } from './gallery.ts';
import { playerSections } from './player.ts';
import { modelSections, policySections } from './policy.ts';
import { areaSection, forceSection } from './staging.ts';
import { why } from './why.ts';

export function inspector(studio: Studio, { detail: state, version }: WithDetail): TemplateResult {
  const { topic, gallery } = state;
  const own = (): unknown => {
    if (topic.type === 'player') return playerSections(studio, state);
    if (topic.type === 'area') return areaSection(studio, state, topic.index);
    if (topic.type === 'force') return forceSection(studio, state, topic.index);
    if (topic.type === 'policy') return policySections(studio, state);
    // Its lists of models can be long, and no move of the camera changes them.
    const inputs = [
      studio.viewport.project,
      version,
      JSON.stringify([state.model, state.chain, state.damage]),
      !gallery,
    ];
    return guard(inputs, () => (state.model ? modelSections(studio, state, state.model) : nothing));
  };
  const answer = gallery
    ? section(gallery.name, table(studio, gallery))
    : state.why && section('Why?', why(studio, state.why));
  return html`${answer}${keyed(topic.type, own())}`;
}
