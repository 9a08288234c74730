import {
  Box,
  Braces,
  CircleDot,
  Columns3,
  Download,
  Hammer,
  MapPin,
  MousePointer2,
  Package,
  Palette,
  Play,
  Shapes,
  Snowflake,
  Swords,
  Trash2,
  Video,
  Wrench,
} from 'lucide';
import { prefersReducedMotion } from '../../../element/viewport.ts';
import type { System } from '../../../generated/detail.js';
import { cardsCommand } from '../../../studio/acting.ts';
import { type Command, requires } from '../../../studio/command.ts';
import { fieldsOf } from '../../../studio/controls/form.ts';
import { pickFiles } from '../../../studio/incoming.ts';
import { hasSystem, type WithDetail } from '../state.ts';
import { acting, edit, tool } from './act.ts';
import { exportAs, exportChains, exportChainsAsAsked } from './exports.ts';
import { addFiles } from './files.ts';
import { SYSTEMS } from './words.ts';

type Own = Command<WithDetail>;

function systemToggle(system: System, key: string): Own {
  return acting(
    ({ detail: { systems } }) => ({ type: 'setSystems', systems: { ...systems, [system]: !systems[system] } }),
    {
      ...SYSTEMS[system],
      keys: [key],
      help: () => `${SYSTEMS[system].label}. ${fieldsOf('systems').find(({ key }) => key === system)?.help}`,
      refusal: requires(hasSystem(system), `${SYSTEMS[system].label}: this scene has nothing for it to cull`),
      active: ({ detail }) => detail.systems[system],
    },
  );
}

function playerStepper(by: number, label: string, key: string): Own {
  return acting(
    ({ detail: { player, players } }) => ({
      type: 'setPlayer',
      player: (player + players.length + by) % players.length,
    }),
    {
      label,
      keys: [key],
    },
  );
}

const pickAndAdd: Own['run'] = (studio) => pickFiles('files', async (gather) => addFiles(studio, await gather()));

export const commands = {
  select: tool('select', 'Select', MousePointer2, 'V', 'Select anything, and learn why it has its LOD'),
  hit: tool('hit', 'Damage', Hammer, 'B', 'Damage: click something to hit it'),
  place: tool('place', 'Place', MapPin, 'P', 'Place: click the ground to move a force, an area or the dead area'),
  deselect: {
    label: 'Deselect',
    keys: ['Escape'],
    run: (studio) => studio.act({ type: 'select', node: undefined }),
  },
  repair: acting(
    { type: 'repairAll' },
    {
      label: 'Repair everything',
      icon: Wrench,
      keys: ['R'],
      refusal: requires(({ detail }) => detail.damaged > 0, 'Nothing is damaged'),
    },
  ),

  siege: {
    label: 'Siege',
    icon: Swords,
    keys: ['G'],
    help: (state) =>
      (state as Partial<WithDetail>).detail?.besieged
        ? 'End the siege'
        : 'Start a siege: all monsters attack. A scene without any gets an army',
    active: ({ detail }) => detail.besieged,
    run(studio, { detail: { besieged } }): void {
      edit(studio, { type: 'attack', attacking: !besieged });
      studio.act({ type: 'setPlaying', playing: !besieged && !prefersReducedMotion() });
    },
  },
  play: {
    label: 'Run the clock',
    icon: Play,
    keys: ['Space'],
    help: 'Run or pause the volleys of those who attack, and the wind',
    active: ({ playing }) => playing,
    run: (studio, { playing }) => studio.act({ type: 'setPlaying', playing: !playing }),
  },
  previous: playerStepper(-1, 'Previous player', '['),
  next: playerStepper(1, 'Next player', ']'),

  masks: systemToggle('masks', '5'),
  rooms: systemToggle('rooms', '6'),
  furniture: systemToggle('furniture', '7'),
  vegetation: systemToggle('vegetation', '8'),
  detail: systemToggle('detail', '9'),

  colours: acting(({ detail: { colours } }) => ({ type: 'setColours', shown: !colours }), {
    label: 'LOD colours',
    icon: Palette,
    keys: ['I'],
    help: 'Colour everything by its LOD',
    active: ({ detail }) => detail.colours,
  }),
  marks: acting(({ detail: { marks } }) => ({ type: 'setMarks', shown: !marks }), {
    label: 'Mark what is hidden',
    icon: CircleDot,
    keys: ['H'],
    help: 'Mark each hidden thing with a dot, which can be clicked',
    active: ({ detail }) => detail.marks,
  }),
  freeze: acting(({ detail: { frozen } }) => ({ type: 'setFrozen', frozen: !frozen }), {
    label: 'Freeze',
    icon: Snowflake,
    keys: ['2'],
    help: "Keep the player's camera where it is, and look at what it draws from outside",
    active: ({ detail }) => detail.frozen,
  }),
  compare: acting(({ detail: { gallery } }) => ({ type: 'setComparing', comparing: !gallery }), {
    label: 'Compare',
    icon: Columns3,
    keys: ['L'],
    help: "Show a model's LODs and proxies side by side",
    active: ({ detail }) => detail.gallery !== undefined,
  }),
  cards: cardsCommand('Charts', 'the charts'),

  keepView: acting(
    { type: 'edit', edit: { type: 'keepView' } },
    { label: 'Keep this view', icon: Video, help: 'Save this camera as the one that the player starts from' },
  ),
  remove: acting(
    { type: 'edit', edit: { type: 'remove' } },
    {
      label: 'Remove',
      icon: Trash2,
      refusal: requires(
        ({ detail: { topic, players } }) => topic.type !== 'player' || players.length > 1,
        'The last player cannot be removed',
      ),
    },
  ),

  addModels: {
    label: 'Add models…',
    icon: Shapes,
    help: 'Add .glb, .gltf, .fbx or .obj files, with their side files, as objects, damage models or units',
    run: pickAndAdd,
  },
  addPolicy: { label: 'Load a policy…', icon: Braces, run: pickAndAdd },
  export: {
    label: 'Export',
    icon: Download,
    keys: ['Ctrl+E'],
    help: 'Export the models with their LODs, as a GLB for each of your files',
    run: exportChains,
  },
  exportChains: {
    label: 'Models with LODs as GLB…',
    icon: Box,
    help: 'Choose the layout, impostors and compression',
    run: exportChainsAsAsked,
  },
  exportPolicy: {
    label: 'Policy as JSON',
    icon: Braces,
    help: "The weights and the thresholds, with each model's role, damage models and fate",
    run: (studio, state) => exportAs(studio, state, 'policy.json', { type: 'policy' }),
  },
  exportProxies: {
    label: 'HLOD proxies as GLB',
    icon: Package,
    run: (studio, state) => exportAs(studio, state, 'proxies.glb', { type: 'proxies' }),
  },
} satisfies Record<string, Own>;
