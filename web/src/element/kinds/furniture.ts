import { client, culling, showing } from '../../generated/forms.json';
import init, * as wasm from '../../generated/furniture.js';
import { starter } from '../../jobs/modules.ts';
import { count, counted, share } from '../../jobs/words.ts';
import { clientLine, remark, steps, stepsTaken } from '../../why/furniture.ts';
import { addressing, called, type Editor, type Kind, type With } from './kind.ts';
import { choice, declared, overlay, text, toggle, viewOnly } from './setting.ts';

type Own = With<'furniture'>;

const own = addressing('furniture');
const shown = declared(
  showing,
  ({ furniture }: Own) => furniture.showing,
  (settings) => own({ type: 'setShowing', settings }),
);
const server = declared(
  culling,
  ({ furniture }: Own) => furniture.settings,
  (settings) => own({ type: 'edit', edit: { type: 'settings', settings } }),
);
const game = declared(
  client,
  ({ furniture }: Own) => furniture.client,
  (settings) => own({ type: 'setClient', settings }),
);

export const kind: Kind<Own> = {
  start: starter('furniture', init),
  open: (document) => new wasm.Editor(document) as Editor,
  stage: (context) => new wasm.Stage(context),
  controls: ['walk', 'culling', 'why', 'counts'],

  settings: {
    walk: toggle(
      'Walk',
      'Be the player, and see what the server sends.',
      ({ furniture }) => furniture.walking,
      (walking) => own({ type: 'setWalking', walking }),
    ),
    culling: server('enabled', { label: 'Culling' }),
    slice: toggle(
      'Slice',
      'Cut the overview off above the player, to look inside.',
      ({ furniture }) => furniture.slice !== undefined,
      (on) => own(on ? { type: 'sliceAtPlayer' } : { type: 'setSlice', slice: undefined }),
    ),
    'slice-at': text(
      'The lowest layer that the overview leaves out.',
      'none, or a whole number',
      ({ furniture }) => String(furniture.slice ?? 'none'),
      (layer) => {
        if (!/^(none|-?\d{1,6})$/.test(layer))
          throw new Error(`slice-at cannot be “${layer}”. It is none, or a layer.`);
        return own({ type: 'setSlice', slice: layer === 'none' ? undefined : Number(layer) });
      },
    ),
    world: viewOnly(
      choice(
        'World',
        'The world that the player is in.',
        { about: "a world's name", choices: ({ furniture }) => furniture.worlds },
        ({ furniture: { players, player } }) => players[player].world,
        (world) => own({ type: 'setWorld', world }),
      ),
    ),
    client: viewOnly(game('enabled')),
    'entity-distance': viewOnly(game('entityDistanceScaling')),
    'field-of-view': viewOnly(game('fieldOfView')),
    ghosts: overlay(shown('ghosts')),
    range: overlay(shown('range')),
    boxes: overlay(shown('boxes')),
  },

  select(name, _, editor) {
    const piece = called(name, editor.listFurniture(name).pieces, ({ id }) => id)?.id;
    return piece === undefined ? undefined : own({ type: 'select', piece, add: false });
  },

  why({ furniture }) {
    const { piece } = furniture;
    if (!piece) return undefined;
    const { id, shown, client, clientReach } = piece;
    const taken = steps(furniture, piece).slice(0, stepsTaken(piece));
    const reasons = [
      ...taken.map((step) => step.join(' ')),
      ...(client && shown ? [clientLine(client, clientReach)] : []),
    ];
    const verdict = `${id} is ${shown ? 'shown' : 'hidden'}. ${remark(furniture, piece)}`.trim();
    return { name: id, hidden: !shown, verdict, reasons };
  },

  counts({ furniture: { pieces, players, player } }) {
    const { hidden } = players[player];
    return `${count(hidden)} of ${counted(pieces, 'piece')} hidden (${share(hidden, pieces)})`;
  },
};
