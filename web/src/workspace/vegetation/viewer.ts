import { HIDDEN, IDLE, LEVELS } from '../../element/colours.ts';
import { ownActions, type ViewerDefinition } from '../../element/definition.ts';
import { choice, declared, overlay, playing, toggle, viewOnly } from '../../element/setting.ts';
import { numbersIn } from '../../element/syntax.ts';
import { brush, render, weather } from '../../generated/forms.json';
import type * as wasm from '../../generated/vegetation.js';
import type { SpeciesChance } from '../../generated/vegetation.js';
import { count, counted, share } from '../../jobs/words.ts';
import type { WithVegetation } from './state.ts';
import { describePosition } from './why.ts';

const own = ownActions<wasm.VegetationAction>();
const weatherSetting = declared(
  weather,
  ({ vegetation }: WithVegetation) => vegetation.weather,
  (settings) => own({ type: 'edit', edit: { type: 'weather', settings } }),
);
const brushSetting = declared(
  brush,
  ({ vegetation }: WithVegetation) => vegetation.brush,
  (settings) => own({ type: 'setBrush', settings }),
);
const renderSetting = declared(
  render,
  ({ vegetation }: WithVegetation) => vegetation.renderSettings,
  (settings) => own({ type: 'setRenderSettings', settings }),
);
const OVERLAYS = ['none', 'mask', 'suitability'] as const;
const sum = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

export const viewer: ViewerDefinition<WithVegetation> = {
  hovers: true,
  hasClock: true,
  autoplays: (_, isSoftware) => !isSoftware,
  rendering: ({ vegetation }) => (vegetation.rendering === 'raster' ? 'taa' : 'pathTraced'),
  safeMode: own({ type: 'setRendering', rendering: 'raster' }),
  controls: ['play', 'wind', 'verdicts', 'why', 'counts'],

  settings: {
    play: playing('Run the wind and the rain.'),
    wind: weatherSetting('windSpeed', { label: 'Wind' }),
    rain: weatherSetting('rain'),
    hour: weatherSetting('hour'),
    plants: toggle(
      'Plants',
      'Show the plants.',
      ({ vegetation }) => vegetation.showsPlants,
      (shown) => own({ type: 'setPlantsShown', shown }),
    ),
    verdicts: overlay(
      toggle(
        'LOD colours',
        'Colour the plants by their level of detail, or by why they are culled.',
        ({ vegetation }) => vegetation.showsVerdicts,
        (shown) => own({ type: 'setVerdicts', shown }),
      ),
    ),
    map: choice(
      'Map',
      "Colour the ground by one of the terrain's maps, by the density mask, or by how well it suits a species.",
      {
        about: "none, mask, suitability, or a map's key, as slope",
        choices: ({ vegetation }) => [...OVERLAYS, ...vegetation.charts.map(({ key }) => key)],
      },
      ({ vegetation: { overlay } }) => (overlay.kind === 'map' ? overlay.key : overlay.kind),
      (key) => {
        const kind = OVERLAYS.find((each) => each === key);
        return own({ type: 'setOverlay', overlay: kind ? { kind } : { kind: 'map', key } });
      },
    ),
    species: viewOnly(
      choice(
        'Species',
        'Whose suitability the map shows. With none, that of the grass.',
        {
          about: "none, or a species' name",
          choices: ({ vegetation }) => ['none', ...vegetation.species.map(({ species }) => species.name)],
        },
        ({ vegetation: { topic, species } }) => (topic.kind === 'species' ? species[topic.index].species.name : 'none'),
        (name, { vegetation }) => {
          const index = vegetation.species.findIndex(({ species }) => species.name === name);
          return own({ type: 'select', topic: index < 0 ? { kind: 'terrain' } : { kind: 'species', index } });
        },
      ),
    ),
    channel: viewOnly(
      choice(
        'Channel',
        'Of the density mask, for the map and the brush.',
        ['red', 'green', 'blue', 'alpha'],
        ({ vegetation }) => vegetation.channel,
        (channel) => own({ type: 'setChannel', channel }),
      ),
    ),
    freeze: toggle(
      'Freeze',
      'Keep culling for this view, and look at it from outside.',
      ({ vegetation }) => vegetation.frozen,
      (frozen) => own({ type: 'setFrozen', frozen }),
    ),
    trace: toggle(
      'Path trace',
      'Path trace this moment.',
      ({ vegetation }) => vegetation.rendering !== 'raster',
      (on) => own({ type: 'setRendering', rendering: on ? 'traced' : 'raster' }),
    ),
    rendering: viewOnly(
      choice(
        'Rendering',
        'With split, the image is rasterised on the left and path traced on the right.',
        ['raster', 'split', 'traced'],
        ({ vegetation }) => vegetation.rendering,
        (rendering) => own({ type: 'setRendering', rendering }),
      ),
    ),
    shading: viewOnly(
      choice(
        'Shading',
        'What the image shows.',
        ['colour', 'motion', 'depth', 'furnace'],
        ({ vegetation }) => vegetation.shading,
        (shading) => own({ type: 'setShading', shading }),
      ),
    ),
    taa: viewOnly(renderSetting('taa')),
    'marks-leaves': viewOnly(renderSetting('marksLeaves')),
    samples: viewOnly(renderSetting('samples')),
    bounces: viewOnly(renderSetting('bounces')),
    split: viewOnly(renderSetting('split')),
    brush: choice(
      'Brush',
      'What a drag on the ground does to the plants. With a brush in hand, Alt and a drag turn the view.',
      ['off', 'clear', 'restore'],
      ({ vegetation: { tool } }) => (tool === 'clear' || tool === 'restore' ? tool : 'off'),
      (tool) => own({ type: 'setTool', tool: tool === 'off' ? 'ask' : tool }),
    ),
    'brush-size': brushSetting('radius', { label: 'Size', help: "The brush's radius on the ground." }),
  },

  select(position) {
    const at = numbersIn(position);
    return at?.length === 2 ? own({ type: 'ask', at: [at[0], at[1]] }) : undefined;
  },

  why({ vegetation: { why } }) {
    if (!why) return undefined;
    const { at, chances, nearest } = why;
    const line = ({ name, weight, factors, weakest }: SpeciesChance): string =>
      weight === 0 && weakest !== undefined
        ? `${name}: none. ${factors[weakest].refusal}.`
        : `${name}: ${share(weight, 1)}.`;
    const growing = chances.filter(({ weight }) => weight > 0).length;
    return {
      name: `${at[0].toFixed(2)} ${at[2].toFixed(2)}`,
      hidden: growing === 0,
      verdict: `${describePosition(why)}, ${growing} of ${counted(chances.length, 'kind')} can grow.`,
      reasons: [...chances.map(line), ...(nearest ? [nearest] : [])],
    };
  },

  legend: ({ vegetation }) => (vegetation.showsVerdicts ? [...LEVELS, [HIDDEN, 'Out of view'], [IDLE, 'Too far']] : []),

  counts: ({ vegetation: { species, counts } }) =>
    `${count(sum(counts.drawn))} of ${counted(sum(species.map(({ plants }) => plants)), 'plant')} drawn`,
};
