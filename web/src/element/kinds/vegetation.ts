import type { SpeciesChance } from '../../generated/engine.js';
import { brush, picture, weather } from '../../generated/forms.json';
import init, * as wasm from '../../generated/vegetation.js';
import { starter } from '../../jobs/modules.ts';
import { count, counted, share } from '../../jobs/words.ts';
import { whereabouts } from '../../why/vegetation.ts';
import { numbersIn } from '../syntax.ts';
import { HIDDEN, IDLE, LEVELS } from './colours.ts';
import { addressing, type Editor, type Kind, type With } from './kind.ts';
import { choice, declared, overlay, playing, toggle, viewOnly } from './setting.ts';

type Own = With<'vegetation'>;

const own = addressing('vegetation');
const sky = declared(
  weather,
  ({ vegetation }: Own) => vegetation.weather,
  (settings) => own({ type: 'edit', edit: { type: 'weather', settings } }),
);
const bristles = declared(
  brush,
  ({ vegetation }: Own) => vegetation.brush,
  (settings) => own({ type: 'setBrush', settings }),
);
const camera = declared(
  picture,
  ({ vegetation }: Own) => vegetation.picture,
  (settings) => own({ type: 'setPicture', settings }),
);
const OVERLAYS = ['none', 'mask', 'suitability'] as const;
const sum = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

export const kind: Kind<Own> = {
  start: starter('vegetation', init),
  open: (document) => new wasm.Editor(document) as Editor,
  stage: (context) => new wasm.Stage(context),
  controls: ['play', 'wind', 'verdicts', 'why', 'counts'],

  settings: {
    play: playing('Run the wind and the rain.'),
    wind: sky('windSpeed', { label: 'Wind' }),
    rain: sky('rain'),
    hour: sky('hour'),
    plants: toggle(
      'Plants',
      'Show the plants.',
      ({ vegetation }) => vegetation.showsPlants,
      (shown) => own({ type: 'setPlantsShown', shown }),
    ),
    verdicts: overlay(
      toggle(
        'Verdicts',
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
        ({ vegetation: { topic, species } }) => (topic.kind === 'species' ? species[topic.place].species.name : 'none'),
        (name, { vegetation }) => {
          const place = vegetation.species.findIndex(({ species }) => species.name === name);
          return own({ type: 'select', topic: place < 0 ? { kind: 'terrain' } : { kind: 'species', place } });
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
        'With split, the picture is rasterised on the left and path traced on the right.',
        ['raster', 'split', 'traced'],
        ({ vegetation }) => vegetation.rendering,
        (rendering) => own({ type: 'setRendering', rendering }),
      ),
    ),
    shading: viewOnly(
      choice(
        'Shading',
        'What the picture shows.',
        ['colour', 'motion', 'depth', 'furnace'],
        ({ vegetation }) => vegetation.shading,
        (shading) => own({ type: 'setShading', shading }),
      ),
    ),
    taa: viewOnly(camera('steadied')),
    'marks-leaves': viewOnly(camera('marksLeaves')),
    samples: viewOnly(camera('samples')),
    bounces: viewOnly(camera('bounces')),
    split: viewOnly(camera('split')),
    brush: choice(
      'Brush',
      'What a drag on the ground does to the plants. With a brush in hand, Alt and a drag turn the view.',
      ['off', 'clear', 'restore'],
      ({ vegetation: { tool } }) => (tool === 'clear' || tool === 'restore' ? tool : 'off'),
      (tool) => own({ type: 'setTool', tool: tool === 'off' ? 'ask' : tool }),
    ),
    'brush-size': bristles('radius', { label: 'Size', help: "The brush's radius on the ground." }),
  },

  select(place) {
    const at = numbersIn(place);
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
      verdict: `${whereabouts(why)}, ${growing} of ${counted(chances.length, 'kind')} can grow.`,
      reasons: [...chances.map(line), ...(nearest ? [nearest] : [])],
    };
  },

  legend: ({ vegetation }) => (vegetation.showsVerdicts ? [...LEVELS, [HIDDEN, 'Out of view'], [IDLE, 'Too far']] : []),

  counts: ({ vegetation: { species, counts } }) =>
    `${count(sum(counts.drawn))} of ${counted(sum(species.map(({ plants }) => plants)), 'plant')} drawn`,
};
