import { called, ownActions, type ViewerDefinition } from '../../element/definition.ts';
import { declared, overlay, toggle, usefulIf, viewOnly } from '../../element/setting.ts';
import { display } from '../../generated/forms.json';
import type * as wasm from '../../generated/rooms.js';
import { count, counted } from '../../jobs/words.ts';
import { roomsEditor, type WithRooms } from './state.ts';
import { ASSIGNMENTS, isDrawn, PASSAGES, reason, roomsInWords } from './why.ts';

const own = ownActions<wasm.RoomsAction>();
const displaySetting = declared(
  display,
  ({ rooms }: WithRooms) => rooms.display,
  (settings) => own({ type: 'setDisplay', settings }),
);

export const viewer: ViewerDefinition<WithRooms> = {
  controls: ['freeze', 'mbc', 'why', 'counts'],

  settings: {
    faulty: usefulIf(
      ({ rooms }) => rooms.variants.length > 0,
      toggle(
        'Faulty',
        'Of the sample alone: show the version that has problems in it.',
        ({ rooms }) => rooms.variants[1]?.[1] ?? false,
        (on, { rooms }) =>
          rooms.variants.length > 0 ? own({ type: 'edit', edit: { type: 'variant', variant: Number(on) } }) : [],
      ),
    ),
    freeze: toggle(
      'Freeze',
      "Freeze the player's view, and look at it from outside. Without it, the reader walks.",
      ({ rooms }) => rooms.frozen,
      (frozen) => own({ type: 'setFrozen', frozen }),
    ),
    mbc: toggle(
      'No culling (MBC)',
      'Switch room culling off, and draw all that is in the frustum.',
      ({ rooms }) => !rooms.culling,
      (on) => own({ type: 'setCulling', culling: !on }),
    ),
    'third-person': toggle(
      'Third person',
      'Put the camera behind the player.',
      ({ rooms }) => rooms.thirdPerson,
      (thirdPerson) => own({ type: 'setThirdPerson', thirdPerson }),
    ),
    bounds: overlay(displaySetting('bounds')),
    portals: overlay(displaySetting('portals')),
    frusta: overlay(displaySetting('frusta')),
    pivots: overlay(displaySetting('pivots')),
    ghosts: overlay(displaySetting('ghosts')),
    cutaway: displaySetting('cutaway'),
    'cut-height': viewOnly(displaySetting('cutHeight')),
    'while-walking': viewOnly(displaySetting('whileWalking')),
  },

  select(wanted, _, editor) {
    const { rooms, portals } = roomsEditor(editor).listLayout();
    const all: { name: string; subject: wasm.Subject }[] = [
      ...roomsEditor(editor)
        .listObjects(wanted)
        .objects.map(([object, name]) => ({ name, subject: { object } })),
      ...rooms.map(({ id, name }) => ({ name, subject: { room: id } })),
      ...portals.flatMap(({ id, name, label }) => [name, label].map((name) => ({ name, subject: { portal: id } }))),
    ];
    const subject = called(wanted, all, ({ name }) => name)?.subject;
    return subject && own({ type: 'select', subject, add: false });
  },

  why({ rooms: { details } }) {
    if (!details) return undefined;
    const { name } = details;
    if (details.kind === 'portal') {
      const verdict = `${details.label} ${PASSAGES[details.passage]}.`;
      return { name, hidden: details.passage !== 'seenThrough', verdict, reasons: [] };
    }
    const { cause, from = 'no room', path } = details.why;
    const reasons = [
      `The camera is in ${from}. ${reason(cause, roomsInWords(details), path.length > 0)}`,
      ...path.map(({ portal, passage }) => `${portal} ${PASSAGES[passage]}.`),
    ];
    if (details.kind === 'object') {
      const { rooms, assignment } = details;
      reasons.unshift(
        rooms.length > 0
          ? `It belongs to ${rooms.join(', ')}, ${ASSIGNMENTS[assignment]}.`
          : 'Its pivot is in no room.',
      );
    }
    return { name, hidden: !isDrawn(cause), verdict: `${name} is ${isDrawn(cause) ? 'drawn' : 'culled'}.`, reasons };
  },

  counts(state) {
    const { rooms, objects } = state.rooms.counts;
    return `${count(rooms[0])} of ${counted(rooms[1], 'room')} and ${count(objects[0])} of ${counted(objects[1], 'object')} drawn`;
  },
};
