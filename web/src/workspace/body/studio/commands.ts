import {
  Braces,
  Brush,
  Download,
  Eraser,
  FileUp,
  Footprints,
  Image,
  ListChecks,
  MousePointer2,
  PaintBucket,
  Play,
  Plus,
  ScanEye,
  Shield,
  Shirt,
  Split,
  WandSparkles,
} from 'lucide';
import type { Reshape, View } from '../../../generated/body.js';
import { type Command, requires } from '../../../studio/command.ts';
import { pickFiles } from '../../../studio/incoming.ts';
import type { WithBody } from '../state.ts';
import { act, acting, tool } from './act.ts';
import { auto, check } from './computing.ts';
import { exportMaskJson, exportModel, exportTextures } from './exporting.ts';
import { addClips, addGarments, importMasks } from './importing.ts';

const BRUSH_STEP = 1.2;

function viewCommand(view: View, label: string, key: string, help: string): Command<WithBody> {
  return acting({ type: 'setView', view }, { label, help, keys: [key], active: ({ body }) => body.view === view });
}

function brushCommand(factor: number, label: string, key: string): Command<WithBody> {
  return acting({ type: 'scaleBrush', factor }, { label, keys: [key], repeats: true });
}

function reshapeCommand(how: Reshape, label: string, help: string, keys?: string[]): Command<WithBody> {
  return {
    label,
    help,
    keys,
    refusal({ body: { painter } }) {
      if (how !== 'clear' && !(painter.open && painter.canPaint)) return 'Open the painter on a garment first';
      const triangles = painter.hidden + (how === 'clear' ? painter.kept : 0);
      return how === 'invert' || triangles > 0 ? undefined : 'This mask is empty';
    },
    run: (studio) => act(studio, { type: 'reshape', how }),
  };
}

export const commands = {
  auto: {
    label: 'Auto',
    icon: WandSparkles,
    keys: ['M'],
    help: 'Hide what the garments cover. What you painted stays',
    run: auto,
  },
  check: {
    label: 'Check',
    icon: ListChecks,
    keys: ['Shift+M'],
    help: 'Compare the rest pose before and after, and look for holes and poke-through in every pose',
    run: check,
  },
  export: {
    label: 'Export',
    icon: Download,
    keys: ['Ctrl+E'],
    help: 'Download the model without its hidden triangles',
    run: (studio, state) => exportModel(studio, state, 'culled'),
  },
  exportCulled: {
    label: 'Culled model',
    icon: Shirt,
    help: 'The outfit as it is worn, without its hidden triangles',
    run: (studio, state) => exportModel(studio, state, 'culled'),
  },
  exportSwappable: {
    label: 'Swappable model',
    icon: Split,
    help: 'Every garment, on a body that is split by what hides it, for games in which clothes change',
    run: (studio, state) => exportModel(studio, state, 'swappable'),
  },
  exportTextures: {
    label: 'Mask textures…',
    icon: Image,
    help: 'Black-and-white PNGs for Avatar Optimizer, Modular Avatar or a shader',
    run: exportTextures,
  },
  exportMaskJson: {
    label: 'Masks as JSON',
    icon: Braces,
    help: 'Triangle numbers, which Cullery can match again on a re-exported body',
    run: exportMaskJson,
  },
  importMasks: {
    label: 'Import masks…',
    icon: FileUp,
    help: 'Read masks from a JSON file, from PNGs or from their zip. They can be dropped on the page too',
    run: (studio) => pickFiles('files', (gather) => importMasks(studio, gather)),
  },
  addGarment: {
    label: 'Add garment…',
    icon: Plus,
    help: 'Dress the character in garments from other files. They can be dropped here too',
    run: (studio) => pickFiles('files', (gather) => addGarments(studio, gather)),
  },
  addClips: {
    label: 'Add animation…',
    icon: Footprints,
    help: 'Have Auto and Check use animation from FBX, GLB or VRMA files. They can be dropped here too',
    run: (studio) => pickFiles('files', (gather) => addClips(studio, gather)),
  },
  original: viewCommand('original', 'Original', '1', 'Show the model as it came'),
  mask: viewCommand('mask', 'Mask', '2', 'Mark the hidden triangles'),
  result: viewCommand('result', 'Result', '3', 'Show the model as it will be exported'),
  xray: {
    label: 'X-ray',
    icon: ScanEye,
    keys: ['X'],
    help: 'See through the garments',
    active: ({ body }) => body.xray,
    run: (studio, { body }) => act(studio, { type: 'setXray', xray: !body.xray }),
  },
  select: tool('select', 'Select', MousePointer2, 'V', 'Select a mesh, and learn why a triangle is hidden'),
  paint: tool('paint', 'Paint', Brush, 'B', 'Paint triangles to hide them'),
  erase: tool('erase', 'Erase', Eraser, 'Shift+B', 'Erase the mask to bring triangles back'),
  keep: tool('keep', 'Keep', Shield, 'K', 'Mark triangles that Auto must never hide'),
  fill: tool('fill', 'Fill', PaintBucket, 'G', 'Hide all that is connected, up to the edge of the mask'),
  smaller: brushCommand(1 / BRUSH_STEP, 'Smaller brush', '['),
  larger: brushCommand(BRUSH_STEP, 'Larger brush', ']'),
  grow: reshapeCommand('grow', 'Grow', 'Hide one more ring of triangles', ['.']),
  shrink: reshapeCommand('shrink', 'Shrink', 'Bring back the outermost ring of triangles', [',']),
  invert: reshapeCommand('invert', 'Invert', 'Swap what is hidden and what is shown', ['I']),
  clear: reshapeCommand('clear', 'Clear mask', 'Empty this mask: paint, keep marks and what Auto found'),
  play: {
    label: 'Play or pause',
    icon: Play,
    keys: ['Space'],
    refusal: requires(
      ({ body: { clips, clip } }) => (clip === undefined ? clips.length > 0 : clips[clip].duration > 0),
      'There is no animation to play',
    ),
    active: ({ playing }) => playing,
    run: (studio, { playing }) => studio.act({ type: 'setPlaying', playing: !playing }),
  },
  deselect: {
    label: 'Deselect',
    keys: ['Escape'],
    refusal: requires(({ body }) => body.selected !== undefined, 'Nothing is selected'),
    run: (studio) => studio.act({ type: 'select', node: undefined }),
  },
} satisfies Record<string, Command<WithBody>>;
