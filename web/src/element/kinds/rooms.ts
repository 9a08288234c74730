import type { Subject } from '../../generated/engine.js';
import { display } from '../../generated/forms.json';
import init, * as wasm from '../../generated/rooms.js';
import { starter } from '../../jobs/modules.ts';
import { count, counted } from '../../jobs/words.ts';
import { isDrawn, PASSAGES, placeOf, reason, TIES } from '../../why/rooms.ts';
import { addressing, called, type Editor, type Kind, type With } from './kind.ts';
import { declared, overlay, toggle, viewOnly } from './setting.ts';

type Own = With<'rooms'>;

const own = addressing('rooms');
const shown = declared(
  display,
  ({ rooms }: Own) => rooms.display,
  (settings) => own({ type: 'setDisplay', settings }),
);

export const kind: Kind<Own> = {
  start: starter('rooms', init),
  open(document) {
    const editor = new wasm.Editor(document);
    editor.offerVariants();
    return editor as Editor;
  },
  stage: (context) => new wasm.Stage(context),
  controls: ['freeze', 'mbc', 'why', 'counts'],

  settings: {
    faulty: toggle(
      'Faulty',
      'Of the sample alone: show the version that has faults in it.',
      ({ rooms }) => rooms.variants[1]?.[1] ?? false,
      (on, { rooms }) =>
        rooms.variants.length > 0 ? own({ type: 'edit', edit: { type: 'variant', variant: Number(on) } }) : [],
    ),
    freeze: toggle(
      'Freeze',
      "Freeze the player's view, and look at it from outside. Without it, the reader walks.",
      ({ rooms }) => rooms.frozen,
      (frozen) => own({ type: 'setFrozen', frozen }),
    ),
    mbc: toggle(
      'MBC',
      'Switch room culling off, and draw all that is in the frustum.',
      ({ rooms }) => !rooms.culling,
      (on) => own({ type: 'setCulling', culling: !on }),
    ),
    'third-person': toggle(
      'Third person',
      "Hang the player's camera back.",
      ({ rooms }) => rooms.thirdPerson,
      (thirdPerson) => own({ type: 'setThirdPerson', thirdPerson }),
    ),
    bounds: overlay(shown('bounds')),
    portals: overlay(shown('portals')),
    frusta: overlay(shown('frusta')),
    pivots: overlay(shown('pivots')),
    ghosts: overlay(shown('ghosts')),
    cutaway: shown('cutaway'),
    'cut-height': viewOnly(shown('cutHeight')),
    'while-walking': viewOnly(shown('whileWalking')),
  },

  select(wanted, _, editor) {
    const { rooms, portals } = editor.plan();
    const all: { name: string; subject: Subject }[] = [
      ...editor.listObjects(wanted).objects.map(([object, name]) => ({ name, subject: { object } })),
      ...rooms.map(({ id, name }) => ({ name, subject: { room: id } })),
      ...portals.map(({ id, name }) => ({ name, subject: { portal: id } })),
    ];
    const subject = called(wanted, all, ({ name }) => name)?.subject;
    return subject && own({ type: 'select', subject, add: false });
  },

  why({ rooms: { details } }) {
    if (!details) return undefined;
    const { name } = details;
    if (details.kind === 'portal') {
      const verdict = `${name} ${PASSAGES[details.passage]}.`;
      return { name, hidden: details.passage !== 'seenThrough', verdict, reasons: [] };
    }
    const { cause, from = 'no room', path } = details.why;
    const reasons = [
      `The camera is in ${from}. ${reason(cause, placeOf(details), path.length > 0)}`,
      ...path.map(({ portal, passage }) => `${portal} ${PASSAGES[passage]}.`),
    ];
    if (details.kind === 'object') {
      const { rooms, tie } = details;
      reasons.unshift(
        rooms.length > 0 ? `It belongs to ${rooms.join(', ')}, ${TIES[tie]}.` : 'Its pivot is in no room.',
      );
    }
    return { name, hidden: !isDrawn(cause), verdict: `${name} is ${isDrawn(cause) ? 'drawn' : 'culled'}.`, reasons };
  },

  counts: ({
    rooms: {
      counts: { rooms, objects },
    },
  }) =>
    `${count(rooms[0])} of ${counted(rooms[1], 'room')} and ${count(objects[0])} of ${counted(objects[1], 'object')} drawn`,
};
