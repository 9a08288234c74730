import { nothing } from 'lit/html.js';
import { slider } from '../../../studio/controls/fields.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithBody } from '../state.ts';
import { act } from './act.ts';

/** Avatars come with a hundred morphs for the face, which would bury the rest of the inspector. */
const MAX_UNFOLDED = 8;

export function morphPanel(studio: Studio, { body }: WithBody): unknown {
  const sliders = body.morphs.map(({ name, weight, set }) =>
    slider({
      label: name,
      help: `The weight of ${name} in every mesh that has it. Auto uses this shape. The export keeps the file's own.`,
      value: weight,
      min: 0,
      max: 1,
      step: 0.01,
      unit: '',
      changed: set,
      reset: () => act(studio, { type: 'setMorph', name, weight: undefined }),
      change: (weight, done) => act(studio, { type: 'setMorph', name, weight }, done),
    }),
  );
  return sliders.length === 0 ? nothing : section('Morphs', sliders, sliders.length > MAX_UNFOLDED ? 'folded' : 'open');
}
