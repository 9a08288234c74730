import {
  Aperture,
  Binoculars,
  Braces,
  Brush,
  Columns2,
  Dices,
  Download,
  Eraser,
  FileImage,
  Footprints,
  Map as MapIcon,
  Mountain,
  MousePointer2,
  Palette,
  Route,
  Shapes,
  Snowflake,
  StepForward,
  TreePine,
  Trees,
  UserPlus,
  UserX,
  Waves,
  Wind,
} from 'lucide';
import type { Rendering, VegetationState } from '../../../generated/vegetation.js';
import { modelsAmong } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import { type Command, requires } from '../../../studio/command.ts';
import { pickFiles } from '../../../studio/incoming.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithVegetation } from '../state.ts';
import { acting, tool } from './act.ts';
import { askAndExport, exportAs, GROUND, PLANTS } from './exporting.ts';
import { addClearings, addMap, addMask, addPlants, addRivers } from './files.ts';
import { NO_FLOATS } from './legend.ts';
import { askForValley } from './opening.ts';

type Own = Command<WithVegetation>;
type Details = Omit<Own, 'run'>;

const needsFloats = requires<WithVegetation>(
  ({ vegetation }) => !vegetation.lacksFloatTargets || vegetation.rendering !== 'raster',
  NO_FLOATS,
);

function renderingCommand(rendering: Rendering, details: Details): Own {
  return acting(
    ({ vegetation }) => ({
      type: 'setRendering',
      rendering: vegetation.rendering === rendering ? 'raster' : rendering,
    }),
    { ...details, active: ({ vegetation }) => vegetation.rendering === rendering },
  );
}

function brushSizeCommand(by: number, label: string, key: string): Own {
  const radius = (now: number): number => Math.min(Math.max(Number((now * by).toPrecision(2)), 0.25), 2000);
  return acting(
    ({ vegetation: { brush } }) => ({ type: 'setBrush', settings: { ...brush, radius: radius(brush.radius) } }),
    {
      label,
      keys: [key],
      repeats: true,
    },
  );
}

function pickFilesCommand(
  take: (studio: Studio, state: VegetationState, files: Source[]) => unknown,
  details: Details,
): Own {
  return {
    ...details,
    run: (studio, { vegetation }) => pickFiles('files', async (gather) => take(studio, vegetation, await gather())),
  };
}

/** Picks models, which become variants of `species`, or else new species. */
export function addModelsCommand(label: string, species?: number): Own {
  const take = (studio: Studio, state: VegetationState, all: Source[]): unknown => {
    const models = modelsAmong(all);
    return models.length > 0
      ? addPlants(studio, state, { models }, all, { species })
      : studio.messages.fail('None of those is a .glb, .gltf, .fbx or .obj file.');
  };
  return pickFilesCommand(take, {
    label,
    icon: Shapes,
    help: 'A .glb, .gltf, .fbx or .obj, with its side files. Nodes named _LOD1 and so on are its LODs',
  });
}

const exportPlants: Own['run'] = (studio) => askAndExport(studio, 'Export the plants', PLANTS);

export const commands = {
  ask: tool(
    'ask',
    'Select',
    MousePointer2,
    'V',
    'Select a place, and learn what grows there and what rules out the rest',
  ),
  clear: tool('clear', 'Clear', Eraser, 'B', 'Clear: paint plants away, for paths and clearings'),
  restore: tool('restore', 'Restore', Brush, 'R', 'Restore: paint plants back'),
  river: tool('river', 'River', Waves, 'L', 'Lay a river, point by point'),
  road: tool('road', 'Road', Route, 'K', 'Draw a road to keep clear, or move the points of one'),
  smaller: brushSizeCommand(0.8, 'Smaller brush', '['),
  larger: brushSizeCommand(1.25, 'Larger brush', ']'),
  escape: {
    label: 'Leave the tool',
    keys: ['Escape'],
    run: (studio) => studio.act({ type: 'select', node: undefined }),
  },
  goClose: acting(
    { type: 'goClose' },
    {
      label: 'Go close',
      icon: Binoculars,
      keys: ['G'],
      help: 'Go close to the place that you clicked, or else to the selected species',
    },
  ),
  plants: acting(({ vegetation: { showsPlants } }) => ({ type: 'setPlantsShown', shown: !showsPlants }), {
    label: 'Plants',
    icon: Trees,
    keys: ['H'],
    help: 'Show or hide the plants',
    active: ({ vegetation }) => vegetation.showsPlants,
  }),
  verdicts: acting(({ vegetation: { showsVerdicts } }) => ({ type: 'setVerdicts', shown: !showsVerdicts }), {
    label: 'LOD colours',
    icon: Palette,
    keys: ['I'],
    help: 'Colour the plants by their LOD, or by why they are culled',
    active: ({ vegetation }) => vegetation.showsVerdicts,
  }),
  freeze: acting(({ vegetation: { frozen } }) => ({ type: 'setFrozen', frozen: !frozen }), {
    label: 'Freeze',
    icon: Snowflake,
    keys: ['2'],
    help: 'Keep culling for this view, and look at it from outside',
    active: ({ vegetation }) => vegetation.frozen,
  }),
  play: {
    label: 'Run the weather',
    icon: Wind,
    keys: ['Space'],
    help: 'Run or pause the wind, the rain and the NPCs',
    active: ({ playing }) => playing,
    run: (studio, { playing }) => studio.act({ type: 'setPlaying', playing: !playing }),
  },
  step: acting(
    { type: 'step' },
    {
      label: 'Step',
      icon: StepForward,
      keys: ['.'],
      repeats: true,
      help: 'Move the weather on by a tenth of a second',
    },
  ),
  walk: acting(({ vegetation: { walking } }) => ({ type: 'setWalking', walking: !walking }), {
    label: 'Walk',
    icon: Footprints,
    keys: ['1'],
    help: 'Walk a body through the grass, from the place that you clicked',
    active: ({ vegetation }) => vegetation.walking,
  }),
  addNpc: acting(
    { type: 'addNpc' },
    {
      label: 'Add an NPC',
      icon: UserPlus,
      help: 'One more body, which wanders where you are looking while the weather runs',
    },
  ),
  removeNpcs: acting(
    { type: 'removeNpcs' },
    {
      label: 'Remove all',
      icon: UserX,
      refusal: requires(({ vegetation }) => vegetation.npcs > 0, 'There are no NPCs'),
    },
  ),
  trace: renderingCommand('traced', {
    label: 'Path trace',
    icon: Aperture,
    keys: ['P'],
    help: 'Path trace this moment',
    refusal: needsFloats,
  }),
  split: renderingCommand('split', {
    label: 'Split view',
    icon: Columns2,
    keys: ['Shift+P'],
    refusal: needsFloats,
    help: 'Show the raster image and the path-traced one side by side',
  }),
  reseed: acting(({ vegetation: { seed } }) => ({ type: 'edit', edit: { type: 'seed', seed: (seed + 1) % 2 ** 32 } }), {
    label: 'Next seed',
    icon: Dices,
    help: 'Place all the plants anew, by the same rules',
  }),

  generate: {
    label: 'Generate a valley…',
    icon: Mountain,
    async run({ session }) {
      const valley = await askForValley();
      if (valley) await session.openRecipe('a new valley', { workspace: 'vegetation', valley });
    },
  },
  addModels: addModelsCommand('Add plant models…'),
  addBiome: pickFilesCommand((studio, state, files) => addPlants(studio, state, { models: [], biome: files[0] }, []), {
    label: 'Load a biome…',
    icon: Braces,
  }),
  addMask: pickFilesCommand((studio, _, files) => addMask(studio, files[0]), {
    label: 'Load a density mask…',
    icon: FileImage,
    help: 'A PNG of up to four channels',
  }),
  addClearings: pickFilesCommand((studio, _, files) => addClearings(studio, files), {
    label: 'Clear roads and plots…',
    icon: Route,
    help: "GeoJSON lines and polygons, in the terrain's own coordinates",
  }),
  addRivers: pickFilesCommand((studio, _, files) => addRivers(studio, files), {
    label: 'Add rivers…',
    icon: Waves,
    help: "GeoJSON lines, in the terrain's own coordinates",
  }),
  addMap: pickFilesCommand((studio, _, files) => addMap(studio, files[0]), {
    label: 'Add a map…',
    icon: MapIcon,
    help: 'A grey picture, to replace a baked map or to make rules on',
  }),

  export: {
    label: 'Export',
    icon: Download,
    keys: ['Ctrl+E'],
    help: 'Export the plants for an engine',
    run: exportPlants,
  },
  exportPlants: { label: 'Plants…', icon: Trees, run: exportPlants },
  exportGround: {
    label: 'Terrain and maps…',
    icon: Mountain,
    run: (studio) => askAndExport(studio, 'Export the terrain', GROUND),
  },
  exportModels: {
    label: 'Plant models as GLB',
    icon: TreePine,
    help: 'Each model once, with its LODs',
    run: (studio) => exportAs(studio, 'models'),
  },
  exportBiome: { label: 'Biome as JSON', icon: Braces, run: (studio) => exportAs(studio, 'biome') },
  exportMask: { label: 'Density mask as PNG', icon: FileImage, run: (studio) => exportAs(studio, 'mask') },
} satisfies Record<string, Own>;
