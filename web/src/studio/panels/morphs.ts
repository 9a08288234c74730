import { nothing } from 'lit/html.js';
import type { State } from '../../generated/engine.js';
import { slider } from '../controls/fields.ts';
import { section } from '../controls/section.ts';
import type { Studio } from '../studio.ts';

/** Avatars come with a hundred morphs for the face, which would bury the rest of the inspector. */
const MAX_UNFOLDED = 8;

export function morphs(studio: Studio, state: State): unknown {
  const sliders = state.morphs.map(({ name, weight, set }) =>
    slider({
      label: name,
      help: `The weight of ${name} in every mesh that has it. Auto uses this shape. The export keeps the file's own.`,
      value: weight,
      min: 0,
      max: 1,
      step: 0.01,
      unit: '',
      changed: set,
      reset: () => studio.act({ type: 'setMorph', name, weight: undefined }),
      change: (weight, done) => studio[done ? 'act' : 'slide']({ type: 'setMorph', name, weight }),
    }),
  );
  return sliders.length === 0 ? nothing : section('Morphs', sliders, sliders.length > MAX_UNFOLDED ? 'folded' : 'open');
}
