// The commands of every workspace.
import {
  FileUp,
  Focus,
  FolderOpen,
  Keyboard,
  PanelLeft,
  PanelRight,
  Plane,
  Redo2,
  Save,
  Sparkles,
  SunMoon,
  Undo2,
} from 'lucide';
import { type Command, requires } from './command.ts';
import { pickFiles } from './incoming.ts';
import { showShortcuts } from './shortcuts.ts';

export const commands = {
  open: {
    label: 'Open files…',
    icon: FileUp,
    keys: ['Ctrl+O'],
    help: 'Open a project, a .glb, .gltf, .vrm, .fbx or .obj with its side files, a Creation Kit plugin with its masters, a Minecraft schematic or world, or a heightmap',
    run: ({ session }) => pickFiles('files', (gather) => session.openFiles(gather)),
  },
  openFolder: {
    label: 'Open folder…',
    icon: FolderOpen,
    help: "Open the folder that holds a model and its textures, or Nexo's folder",
    run: ({ session }) => pickFiles('folder', (gather) => session.openFiles(gather)),
  },
  openSample: {
    label: 'Open the sample',
    icon: Sparkles,
    run: ({ session }) => session.openSample(),
  },
  save: {
    label: 'Save',
    icon: Save,
    keys: ['Ctrl+S'],
    help: 'Save the model and your work as one .cullery file',
    run: ({ session }) => session.save(),
  },
  undo: {
    label: 'Undo',
    icon: Undo2,
    keys: ['Ctrl+Z'],
    repeats: true,
    help: ({ undo }) => `Undo ${undo}`,
    refusal: requires(({ undo }) => undo !== undefined, 'Nothing to undo'),
    run: (studio) => studio.act({ type: 'undo' }),
  },
  redo: {
    label: 'Redo',
    icon: Redo2,
    keys: ['Ctrl+Shift+Z', 'Ctrl+Y'],
    repeats: true,
    help: ({ redo }) => `Redo ${redo}`,
    refusal: requires(({ redo }) => redo !== undefined, 'Nothing to redo'),
    run: (studio) => studio.act({ type: 'redo' }),
  },
  frame: {
    label: 'Frame',
    icon: Focus,
    keys: ['F'],
    help: 'Fit the selection, or else everything, into view',
    run: (studio) => studio.act({ type: 'frame' }),
  },
  fly: {
    label: 'Fly camera',
    icon: Plane,
    keys: ['C'],
    help: 'Fly camera: a drag turns your head instead of orbiting',
    active: ({ camera }) => camera === 'fly',
    run: (studio, { camera }) => studio.act({ type: 'setCamera', mode: camera === 'fly' ? 'orbit' : 'fly' }),
  },
  outliner: {
    label: 'Outliner',
    icon: PanelLeft,
    keys: ['T'],
    help: 'Show or hide the outliner',
    active: (_, { layout }) => layout.outliner,
    run: (studio) => studio.arrange({ outliner: !studio.layout.outliner }),
  },
  inspector: {
    label: 'Inspector',
    icon: PanelRight,
    keys: ['N'],
    help: 'Show or hide the inspector',
    active: (_, { layout }) => layout.inspector,
    run: (studio) => studio.arrange({ inspector: !studio.layout.inspector }),
  },
  theme: {
    label: 'Light or dark',
    icon: SunMoon,
    run: (studio) => studio.arrange({ dark: !studio.layout.dark }),
  },
  shortcuts: {
    label: 'Shortcuts',
    icon: Keyboard,
    keys: ['?'],
    run: ({ workspace }): void => showShortcuts(Object.values<Command>(commands), workspace),
  },
} satisfies Record<string, Command>;
