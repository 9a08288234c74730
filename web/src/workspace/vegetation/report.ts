// The heaviest views, for the page that tests a device.
import { ownActions } from '../../element/definition.ts';
import type { VegetationAction } from '../../generated/vegetation.js';
import { counted } from '../../jobs/words.ts';
import type { Scene } from '../../report/run.ts';
import type { WithVegetation } from './state.ts';

const own = ownActions<VegetationAction>();

export const CLOSE_UPS: Scene[] = [
  {
    name: 'Vegetation, in the grass',
    workspace: 'vegetation',
    setUp(viewport) {
      viewport.act(own({ type: 'goClose' }));
      viewport.act({ type: 'setPlaying', playing: true });
    },
  },
  {
    name: 'Vegetation, path traced',
    workspace: 'vegetation',
    setUp(viewport) {
      viewport.act({ type: 'setPlaying', playing: false });
      viewport.act(own({ type: 'setRendering', rendering: 'traced' }));
    },
    result: ({ state }) => `${counted((state as WithVegetation).vegetation.samplesTaken, 'sample')} a pixel`,
  },
];
