import {
  Armchair,
  Box,
  Braces,
  Circle,
  Copy,
  Download,
  FileArchive,
  FileSpreadsheet,
  Footprints,
  Ghost,
  Grip,
  Layers,
  ListChecks,
  MapPin,
  MousePointer2,
  Move,
  Orbit,
  Pickaxe,
  Play,
  Rotate3d,
  Route,
  StepForward,
  Trash2,
  UserPlus,
} from 'lucide';
import { cardsCommand } from '../../../studio/acting.ts';
import { type Command, requires } from '../../../studio/command.ts';
import type { WithFurniture } from '../state.ts';
import { act, acting, tool } from './act.ts';
import { exportChangedFiles, exportPlacements, exportSettings } from './files.ts';
import { check } from './findings.ts';

type FurnitureCommand = Command<WithFurniture>;
type CommandDetails = Omit<FurnitureCommand, 'run'>;

const needsPieces = requires<WithFurniture>(({ furniture }) => furniture.pieces > 0, 'Place some furniture first');
const needsWalk = requires<WithFurniture>(({ furniture }) => furniture.hasWalk, 'Record a walk first');
const needsSelection = requires<WithFurniture>(({ furniture }) => furniture.selected > 0, 'Select a piece first');

function viewCommand(walking: boolean, details: CommandDetails): FurnitureCommand {
  return acting(
    { type: 'setWalking', walking },
    { ...details, active: ({ furniture }) => furniture.walking === walking },
  );
}

function sliceCommand(by: number, label: string, key: string): FurnitureCommand {
  return acting(({ furniture: { slice, slices } }) => ({ type: 'setSlice', slice: (slice ?? slices[1]) + by }), {
    label,
    keys: [key],
    repeats: true,
  });
}

export const commands = {
  walk: viewCommand(true, {
    label: 'Walk',
    icon: Footprints,
    keys: ['1'],
    help: 'Be the player, and see what the server sends',
  }),
  overview: viewCommand(false, {
    label: 'Overview',
    icon: Orbit,
    keys: ['2'],
    help: 'Look on from above, with the hidden pieces too',
  }),
  fly: acting(({ furniture: { flying } }) => ({ type: 'setFlying', flying: !flying }), {
    label: 'Spectate',
    icon: Ghost,
    keys: ['L'],
    help: 'Let the player fly, and pass through blocks',
    active: ({ furniture }) => furniture.flying,
  }),
  slice: acting(
    ({ furniture: { slice } }) =>
      slice === undefined ? { type: 'sliceAtPlayer' } : { type: 'setSlice', slice: undefined },
    {
      label: 'Slice',
      icon: Layers,
      keys: ['3'],
      help: 'Cut the overview off at a height, to look inside',
      active: ({ furniture }) => furniture.slice !== undefined,
    },
  ),
  lower: sliceCommand(-1, 'Lower the slice', '['),
  raise: sliceCommand(1, 'Raise the slice', ']'),
  play: acting(({ furniture: { paused } }) => ({ type: 'setPaused', paused: !paused }), {
    label: 'Run the clock',
    icon: Play,
    help: "Run or pause the server's ticks",
    keys: ['Space'],
    active: ({ furniture }) => !furniture.paused,
  }),
  step: acting({ type: 'step' }, { label: 'Step one tick', icon: StepForward, keys: ['.'], repeats: true }),
  record: acting(({ furniture: { recording } }) => ({ type: 'setRecording', recording: !recording }), {
    label: 'Record a walk',
    icon: Circle,
    keys: ['K'],
    help: 'Record a walk, to check from along it',
    active: ({ furniture }) => furniture.recording,
  }),
  check: {
    label: 'Check',
    icon: ListChecks,
    keys: ['Shift+M'],
    help: 'Look from every standing place for pieces that are hidden while in sight',
    refusal: needsPieces,
    run: (studio) => check(studio, false),
  },
  checkWalk: {
    label: 'Check the walk',
    icon: Route,
    keys: ['Shift+K'],
    help: 'Check from along the recorded walk alone',
    refusal: (state) => needsPieces(state) ?? needsWalk(state),
    run: (studio) => check(studio, true),
  },
  forgetWalk: acting({ type: 'edit', edit: { type: 'forgetWalk' } }, { label: 'Forget the walk', icon: Trash2 }),
  cards: cardsCommand('Plot and packets', 'the second view, the plot and the packets'),

  select: tool('select', 'Select', MousePointer2, 'V', 'Select a piece, and learn why it is shown or hidden'),
  move: tool('move', 'Move', Move, 'G', 'Move pieces'),
  turn: tool('turn', 'Rotate', Rotate3d, 'R', 'Turn pieces'),
  place: tool('place', 'Place', Armchair, 'P', 'Place a piece of the item that is chosen on the left'),
  scatter: tool('scatter', 'Scatter', Grip, 'O', 'Scatter pieces of that item over a floor'),
  build: tool('build', 'Build', Box, 'B', 'Place blocks'),
  break: tool('break', 'Break', Pickaxe, 'X', 'Break blocks'),
  player: tool('player', 'Place the player', MapPin, 'H', 'Click a floor to put the player there'),
  escape: {
    label: 'Leave the tool, or deselect',
    keys: ['Escape'],
    run: (studio, { furniture }) =>
      ['select', 'move', 'turn'].includes(furniture.tool)
        ? studio.act({ type: 'select', node: undefined })
        : act(studio, { type: 'setTool', tool: 'select' }),
  },

  addPlayer: acting(
    { type: 'addPlayer' },
    { label: 'Add a player', icon: UserPlus, help: 'Each player has verdicts and packets of their own' },
  ),
  selectSameItem: acting(
    { type: 'selectSameItem' },
    { label: 'Select its pieces', help: "Select every piece of this item in the player's world" },
  ),
  duplicate: acting(
    { type: 'edit', edit: { type: 'duplicate' } },
    { label: 'Duplicate', icon: Copy, keys: ['Ctrl+D'], refusal: needsSelection },
  ),
  delete: acting(
    { type: 'edit', edit: { type: 'delete' } },
    { label: 'Delete', icon: Trash2, keys: ['Delete', 'Backspace'], refusal: needsSelection },
  ),

  export: {
    label: 'Export',
    icon: Download,
    keys: ['Ctrl+E'],
    help: 'The settings that you changed, as YAML to paste',
    run: exportSettings,
  },
  exportFiles: {
    label: 'Your YAML files, changed',
    icon: FileArchive,
    help: "A zip of Nexo's files with your changes made, and their comments and order kept",
    run: exportChangedFiles,
  },
  exportSettings: {
    label: 'Changed settings as YAML',
    icon: Braces,
    help: "What differs from Nexo's files, to paste into them",
    run: exportSettings,
  },
  exportPlacements: {
    label: 'Placements as CSV',
    icon: FileSpreadsheet,
    help: 'Every piece, with its item, position, yaw and world',
    run: exportPlacements,
  },
} satisfies Record<string, FurnitureCommand>;
