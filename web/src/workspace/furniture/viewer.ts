import { called, ownActions, type ViewerDefinition } from '../../element/definition.ts';
import { choice, declared, overlay, text, toggle, viewOnly } from '../../element/setting.ts';
import { client, culling, showing } from '../../generated/forms.json';
import type * as wasm from '../../generated/furniture.js';
import { count, counted, share } from '../../jobs/words.ts';
import { furnitureEditor, type WithFurniture } from './state.ts';
import { clientLine, remark, steps, stepsTaken } from './why.ts';

const own = ownActions<wasm.FurnitureAction>();
const overlaySetting = declared(
  showing,
  ({ furniture }: WithFurniture) => furniture.overlays,
  (settings) => own({ type: 'setOverlays', settings }),
);
const cullingSetting = declared(
  culling,
  ({ furniture }: WithFurniture) => furniture.settings,
  (settings) => own({ type: 'edit', edit: { type: 'settings', settings } }),
);
const clientSetting = declared(
  client,
  ({ furniture }: WithFurniture) => furniture.client,
  (settings) => own({ type: 'setClient', settings }),
);

export const viewer: ViewerDefinition<WithFurniture> = {
  hasClock: true,
  controls: ['walk', 'culling', 'why', 'counts'],

  settings: {
    walk: toggle(
      'Walk',
      'Be the player, and see what the server sends.',
      ({ furniture }) => furniture.walking,
      (walking) => own({ type: 'setWalking', walking }),
    ),
    culling: cullingSetting('enabled', { label: 'Culling' }),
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
    client: viewOnly(clientSetting('enabled')),
    'entity-distance': viewOnly(clientSetting('entityDistanceScaling')),
    'field-of-view': viewOnly(clientSetting('fieldOfView')),
    ghosts: overlay(overlaySetting('ghosts')),
    range: overlay(overlaySetting('range')),
    boxes: overlay(overlaySetting('boxes')),
  },

  select(name, _, editor) {
    const piece = called(name, furnitureEditor(editor).list(name).pieces, ({ id }) => id)?.id;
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
