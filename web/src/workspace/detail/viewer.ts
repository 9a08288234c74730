import { HIDDEN, LEVELS, SIGHT } from '../../element/colours.ts';
import { CUSTOM, called, ownActions, type Setting, type ViewerDefinition } from '../../element/definition.ts';
import { choice, declared, namedNumbers, overlay, playing, text, toggle, usefulIf } from '../../element/setting.ts';
import { prefersReducedMotion } from '../../element/viewport.ts';
import type { DetailAction, Quality, System } from '../../generated/detail.js';
import { options, systems } from '../../generated/forms.json';
import { count, counted } from '../../jobs/words.ts';
import { detailEditor, hasSystem, type WithDetail } from './state.ts';
import { contributingInputs, INPUTS, SYSTEM_NAMES, signed } from './why.ts';

const own = ownActions<DetailAction>();
const switches = declared(
  systems,
  ({ detail }: WithDetail) => detail.systems,
  (systems) => own({ type: 'setSystems', systems }),
);
const system = (key: System): Setting<WithDetail> =>
  usefulIf(hasSystem(key), switches(key, { label: SYSTEM_NAMES[key] }));
const client = declared(
  options,
  ({ detail }: WithDetail) => detail.players[detail.player].client,
  (client, { detail }) =>
    own({ type: 'edit', edit: { type: 'player', player: { ...detail.players[detail.player], client } } }),
);
const PRESETS: Quality[] = ['low', 'medium', 'high', 'ultra'];

const player = choice<WithDetail, string>(
  'Player',
  'Whose client is shown.',
  { about: "a player's name", choices: ({ detail }) => detail.players.map(({ name }) => name) },
  ({ detail }) => detail.players[detail.player].name,
  (wanted, { detail }) => own({ type: 'setPlayer', player: detail.players.findIndex(({ name }) => name === wanted) }),
);

export const viewer: ViewerDefinition<WithDetail> = {
  hovers: true,
  hasClock: true,
  controls: ['player', 'siege', 'verdicts', 'why', 'counts'],

  settings: {
    // The players may have been renamed or removed since the project was opened.
    player: { ...player, isAlwaysGiven: ({ detail }) => detail.player !== 0 },
    siege: usefulIf(
      ({ detail }) => detail.forces.length > 0,
      toggle(
        'Siege',
        'Have all the monsters attack, and start the clock.',
        ({ detail }) => detail.besieged,
        (attacking) => [
          own({ type: 'edit', edit: { type: 'attack', attacking } }),
          { type: 'setPlaying', playing: attacking && !prefersReducedMotion() },
        ],
      ),
    ),
    // A siege that was paused must not start by itself.
    play: {
      ...playing('Run the volleys of those who attack, and the wind.'),
      isAlwaysGiven: ({ detail, playing }) => detail.besieged && !playing,
    },
    quality: choice<WithDetail, Quality | typeof CUSTOM>(
      'Quality',
      "The client's preset.",
      {
        about: PRESETS.join(', '),
        choices: ({ detail }) => (detail.quality ? PRESETS : [CUSTOM, ...PRESETS]),
      },
      ({ detail }) => detail.quality ?? CUSTOM,
      (quality) => (quality === CUSTOM ? [] : own({ type: 'edit', edit: { type: 'preset', quality } })),
    ),
    abstraction: client('abstraction'),
    masks: system('masks'),
    rooms: system('rooms'),
    furniture: system('furniture'),
    vegetation: system('vegetation'),
    detail: system('detail'),
    verdicts: overlay(
      toggle(
        'LOD colours',
        'Colour everything by its LOD.',
        ({ detail }) => detail.colours,
        (shown) => own({ type: 'setColours', shown }),
      ),
    ),
    marks: overlay(
      toggle(
        'Marks',
        'Mark each hidden thing with a dot, which can be clicked.',
        ({ detail }) => detail.marks,
        (shown) => own({ type: 'setMarks', shown }),
      ),
    ),
    freeze: toggle(
      'Freeze',
      "Keep the player's camera where it is, and look at what it draws from outside.",
      ({ detail }) => detail.frozen,
      (frozen) => own({ type: 'setFrozen', frozen }),
    ),
    damage: toggle(
      'Damage',
      'A click hits what it lands on.',
      ({ detail }) => detail.tool === 'hit',
      (on) => own({ type: 'setTool', tool: on ? 'hit' : 'select' }),
    ),
    'hit-points': namedNumbers(
      'The points that objects have left, by their numbers. The others are whole.',
      '12=40, 15=0',
      ({ detail }) => detail.hitPoints,
      (points) => own({ type: 'setHitPoints', hitPoints: [...points].map(([object, left]) => [Number(object), left]) }),
    ),
    compare: text(
      'Show the LODs of a model side by side. With on, those of what is selected.',
      "off, on, or a model's name",
      ({ detail: { gallery, topic } }) => (!gallery ? 'off' : topic.type === 'model' ? topic.name : 'on'),
      (name) => {
        const comparing = own({ type: 'setComparing', comparing: name !== 'off' });
        return name === 'on' || name === 'off'
          ? comparing
          : [own({ type: 'open', topic: { type: 'model', name } }), comparing];
      },
    ),
  },

  select(wanted, _, editor) {
    const target = called(wanted, detailEditor(editor).listObjects(wanted).objects, ({ name }) => name)?.target;
    return target && own({ type: 'select', target });
  },

  why({ detail: { why } }) {
    if (!why) return undefined;
    const { name, verdict, system, targetable, explanations, bias, triangles, health } = why;
    const reasons = [
      ...(targetable || !triangles ? [] : ['It cannot be targeted.']),
      ...(health && health.points < 100 ? [`It has ${Math.round(health.points)}% of its hit points.`] : []),
      ...explanations.map(([system, words]) => `${SYSTEM_NAMES[system]}: ${words}`),
      ...(bias ? contributingInputs(bias).map((input) => `${INPUTS[input]}: ${signed(bias[input])} LOD bias`) : []),
      ...(triangles ? [`${count(triangles[0])} of ${counted(triangles[1], 'triangle')} are drawn.`] : []),
    ];
    return {
      name,
      hidden: triangles ? triangles[0] === 0 : system !== undefined,
      verdict: `${name}: ${verdict}.`,
      reasons,
    };
  },

  legend: ({ detail }) => (detail.colours ? [...LEVELS, [SIGHT, 'Block'], [HIDDEN, 'Merged']] : []),

  counts: ({ detail: { drawn } }) =>
    `${counted(Math.round(drawn.triangles), 'triangle')} in ${counted(drawn.draws, 'draw')}`,
};
