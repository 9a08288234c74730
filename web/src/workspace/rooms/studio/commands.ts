import {
  Box,
  Braces,
  BrickWall,
  Copy,
  DoorOpen,
  Download,
  FileSpreadsheet,
  Flame,
  Footprints,
  Gamepad2,
  Grid2x2,
  ListChecks,
  MapPin,
  Merge,
  MousePointer2,
  Move,
  PackageOpen,
  PersonStanding,
  Rotate3d,
  Scaling,
  ScanEye,
  Snowflake,
  SquarePlus,
  SquareTerminal,
  Trash2,
  WandSparkles,
} from 'lucide';
import type { RoomsEdit, Subject } from '../../../generated/rooms.js';
import { isPlugin as isPluginFile } from '../../../jobs/paths.ts';
import { cardsCommand } from '../../../studio/acting.ts';
import { type Command, requires } from '../../../studio/command.ts';
import type { WithRooms } from '../state.ts';
import { act, acting, setDisplay, tool } from './act.ts';
import { toggleConsole } from './console.ts';
import { exportChanges, exportLevel, exportSidecar, exportVisibility } from './exporting.ts';
import { check } from './findings.ts';
import { generate } from './generation.ts';

type Own = Command<WithRooms>;

const isPlugin = ({ rooms }: WithRooms): boolean => rooms.units === 'creationKit';
const isObject = (subject: Subject): boolean => 'object' in subject;
const needs = requires<WithRooms>;
const needsObjects = needs(({ rooms }) => rooms.selection.some(isObject), 'Select some objects first');
const needsShapes = needs(({ rooms }) => !rooms.selection.every(isObject), 'Select a room or a portal first');
const needsMeshes = needs(({ rooms }) => rooms.hasSurfaces, 'This file holds no meshes');
const needsPlugin = needs(isPlugin, 'This is for Creation Kit plugins only');
const needsModel = needs((state) => !isPlugin(state), 'A Creation Kit plugin cannot have this');
const needsAuthoredRoom = needs(
  ({ rooms: { details } }) => details?.kind === 'room' && !details.isDerived,
  'Select a room whose bound was placed by hand',
);

function canMerge({ rooms: { selection, details } }: WithRooms): boolean {
  if (details?.kind === 'portal') return details.ends.every((end) => typeof end === 'object' && 'room' in end);
  return selection.filter((subject) => 'room' in subject).length > 1;
}

const editCommand = (edit: RoomsEdit, details: Omit<Own, 'run'>): Own => acting({ type: 'edit', edit }, details);

function cameraCommand(frozen: boolean, details: Omit<Own, 'run'>): Own {
  return acting({ type: 'setFrozen', frozen }, { ...details, active: ({ rooms }) => rooms.frozen === frozen });
}

export const commands = {
  walk: cameraCommand(false, {
    label: 'Walk',
    icon: Footprints,
    keys: ['1'],
    help: 'Be the player, and see what the game would draw',
  }),
  freeze: cameraCommand(true, {
    label: 'Freeze',
    icon: Snowflake,
    keys: ['2'],
    help: "Freeze the player's view, and fly around it",
  }),
  thirdPerson: {
    label: 'Third person',
    icon: PersonStanding,
    keys: ['3'],
    help: 'Put the camera behind the player',
    active: ({ rooms }) => rooms.thirdPerson,
    run: (studio, { rooms }) => act(studio, { type: 'setThirdPerson', thirdPerson: !rooms.thirdPerson }),
  },
  mbc: {
    label: 'Culling (MBC)',
    icon: ScanEye,
    keys: ['M'],
    help: 'Room culling, which the Creation Kit calls MBC. While it is off, all that is in the frustum is drawn',
    active: ({ rooms }) => rooms.culling,
    run: (studio, { rooms }) => act(studio, { type: 'setCulling', culling: !rooms.culling }),
  },
  tcl: {
    label: 'Collision (TCL)',
    icon: BrickWall,
    keys: ['L'],
    help: 'Collision, which the Creation Kit calls TCL. While it is off, the player flies through walls',
    refusal: needsMeshes,
    active: ({ rooms }) => rooms.collision,
    run: (studio, { rooms }) => act(studio, { type: 'setCollision', collision: !rooms.collision }),
  },
  drop: {
    label: 'Drop an object',
    icon: PackageOpen,
    keys: ['X'],
    help: 'Drop an object in front of the player, to see whether it stays in sight',
    refusal: needsMeshes,
    run: (studio) => act(studio, { type: 'drop' }),
  },
  clearDrops: {
    label: 'Clear dropped objects',
    refusal: needs(({ rooms }) => rooms.drops > 0, 'Nothing has been dropped'),
    run: (studio) => act(studio, { type: 'clearDrops' }),
  },
  console: {
    label: 'Console',
    icon: SquareTerminal,
    keys: ['`'],
    help: 'The console: mbc, tcl, tfc, coc and drop',
    run: toggleConsole,
  },
  check: {
    label: 'Check',
    icon: ListChecks,
    keys: ['Shift+M'],
    help: 'Look from all over the level for things that vanish in plain sight',
    refusal: needsMeshes,
    run: check,
  },
  generate: {
    label: 'Generate rooms',
    icon: WandSparkles,
    keys: ['Shift+G'],
    help: "Find the level's rooms, doors and portals from its walls. Locked rooms are kept",
    refusal: needsMeshes,
    run: generate,
  },
  heat: {
    label: 'Heat map',
    icon: Flame,
    keys: ['K'],
    help: 'Colour the floor by the cost of the worst view from there, in frustum tests (FrustOps)',
    active: ({ rooms }) => rooms.display.heatMap,
    run: (studio, state) => setDisplay(studio, state, { heatMap: !state.rooms.display.heatMap }),
  },
  cards: cardsCommand('Map and graph', "the map, the room graph and the player's view"),

  select: tool('select', 'Select', MousePointer2, 'V', 'Select something, and learn why it is drawn or not'),
  move: tool('move', 'Move', Move, 'G', 'Move bounds, portals and objects'),
  rotate: tool('rotate', 'Rotate', Rotate3d, 'R', 'Turn bounds and portals'),
  resize: tool('resize', 'Resize', Scaling, 'Y', 'Drag the faces of a bound, or the edges of a portal'),
  room: tool('room', 'Room', SquarePlus, 'B', 'Click a floor to put a bound around its room'),
  portal: tool('portal', 'Portal', DoorOpen, 'P', 'Click a doorway to put a portal in it'),
  player: tool('player', 'Place the player', MapPin, 'H', 'Click a floor to put the player there'),
  escape: {
    label: 'Leave the tool, or deselect',
    keys: ['Escape'],
    run: (studio, { rooms }) =>
      ['room', 'portal', 'player'].includes(rooms.tool)
        ? act(studio, { type: 'setTool', tool: 'select' })
        : studio.act({ type: 'select', node: undefined }),
  },

  addRoom: editCommand(
    { type: 'addRoom' },
    {
      label: 'Room here',
      icon: SquarePlus,
      keys: ['Shift+B'],
      help: 'Put a bound around the room that the player is in',
    },
  ),
  addPortal: editCommand(
    { type: 'addPortal' },
    {
      label: 'Portal ahead',
      icon: DoorOpen,
      keys: ['Shift+P'],
      help: 'Put a portal in the doorway that the player looks through',
    },
  ),
  fitBox: editCommand(
    { type: 'fit', convex: false },
    {
      label: 'Fit a box',
      help: 'Fit the selected room, or else a new one, around the selected objects',
      refusal: needsObjects,
    },
  ),
  fitHull: editCommand(
    { type: 'fit', convex: true },
    {
      label: 'Fit a hull',
      help: 'Fit a convex bound around the selected objects, which a plugin cannot have',
      refusal: (state) => needsModel(state) ?? needsObjects(state),
    },
  ),
  derive: editCommand(
    { type: 'derive' },
    {
      label: 'Derive the bound',
      help: "Make this room's bound the hull of the meshes under it, which then follows them",
      refusal: (state) => needsModel(state) ?? needsAuthoredRoom(state),
    },
  ),
  merge: editCommand(
    { type: 'merge' },
    {
      label: 'Merge rooms',
      icon: Merge,
      keys: ['Ctrl+J'],
      help: 'Link the rooms so that they are drawn as one, and delete the portals between them',
      refusal: needs(canMerge, 'Select two rooms, or a portal between two'),
    },
  ),
  duplicate: editCommand(
    { type: 'duplicate' },
    {
      label: 'Duplicate',
      icon: Copy,
      keys: ['Ctrl+D'],
      help: 'Put copies of the selected bounds and portals beside them',
      refusal: needsShapes,
    },
  ),
  delete: editCommand(
    { type: 'delete' },
    {
      label: 'Delete',
      icon: Trash2,
      keys: ['Delete', 'Backspace'],
      help: 'Delete the selected bounds and portals',
      refusal: needsShapes,
    },
  ),

  otherCell: {
    label: 'Another cell…',
    icon: Grid2x2,
    help: 'Pick another cell of the same plugin',
    refusal(state, { session: { choice } }) {
      if (choice && isPluginFile(choice.chosen.path)) return undefined;
      return needsPlugin(state) ?? 'Only this cell was kept. Drop the plugin again to pick another';
    },
    run: ({ session }) => {
      const all = session.choice?.all ?? [];
      return session.openFiles(async () => all);
    },
  },
  export: {
    label: 'Export',
    icon: Download,
    keys: ['Ctrl+E'],
    help: 'Download the level with its rooms and portals or, of a plugin, the list of changes',
    run: (studio, state) => (isPlugin(state) ? exportChanges : exportLevel)(studio, state),
  },
  exportLevel: {
    label: 'Level as GLB',
    icon: Box,
    help: 'The level with its rooms and portals, for the Godot 4 add-on, Godot 3 or Blender',
    refusal: needsModel,
    run: exportLevel,
  },
  exportSidecar: {
    label: 'Sidecar for a game',
    icon: Gamepad2,
    help: 'The rooms, portals and object boxes, baked for the run-time library and its three.js adapter',
    refusal: needsModel,
    run: exportSidecar,
  },
  exportVisibility: {
    label: 'Visibility as JSON',
    icon: Braces,
    help: 'Bounds, portals and which rooms see which, for engines with no portal system',
    run: exportVisibility,
  },
  exportChanges: {
    label: 'Change list as CSV',
    icon: FileSpreadsheet,
    help: "A plugin's edits by form id, in Creation Kit units",
    refusal: needsPlugin,
    run: exportChanges,
  },
} satisfies Record<string, Own>;
