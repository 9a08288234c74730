import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { numbersOf, reader } from '../../api/inputs.ts';
import { PlantedTerrain } from '../../generated/vegetation-jobs.js';
import { addToTerrain, type MapFile, openTerrain, presetOrFile, readingOf, runner } from './jobs.ts';

export const CULLED: typeof api.CULLED = 255;

const OPTIONS = {
  size: is.positive,
  heightRange: is.ascending(is.listOf(is.finite, 2, 2)),
  biome: is.input,
  densityMask: is.input,
  models: is.listOf(is.input),
  tiles: is.listOf(is.input),
  clear: is.listOf(is.input),
  rivers: is.listOf(is.input),
  waterLevel: is.finite,
  climate: is.recordOf(is.finite),
  geology: is.recordOf(is.finite),
  maps: is.recordOf(is.fields({ file: is.required(is.input), range: is.listOf(is.finite, 2, 2) })),
  onDemand: is.boolean,
  crop: is.listOf(is.whole(), 4, 4),
  downsample: is.whole(1),
  seed: is.whole(),
  encoding: is.oneOf('terrarium', 'terrain-rgb', 'grey'),
  byteOrder: is.oneOf('little', 'big'),
  rawWidth: is.whole(2),
  rawBits: is.oneOf(8, 16, 32),
};
const checkReach = is.required(
  is.fields({ radius: is.required(is.notNegative), distances: is.required(is.ascending(is.listOf(is.limit, 1, 4))) }),
);

const corner = is.required(is.listOf(is.finite, 2, 2));
const checkArea = is.required(is.fields({ min: corner, max: corner }));

/** Heights are read as a RAW file of floats would be. */
function asRawFile({ heights, width }: api.Heights, options: api.PlantOptions): [File, api.PlantOptions] {
  is.required(is.whole(2))(width, 'terrain.width');
  const floats = Float32Array.from(heights);
  if (floats.length % width !== 0) throw new RangeError(`${floats.length} heights do not make rows of ${width}.`);
  const range: [number, number] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const height of floats) {
    if (height < range[0]) range[0] = height;
    if (height > range[1]) range[1] = height;
  }
  const heightRange = range[0] < range[1] && !options.crop && !options.downsample ? range : undefined;
  return [
    new File([floats], 'heights.r32'),
    { heightRange, ...options, rawWidth: width, rawBits: 32, byteOrder: 'little' },
  ];
}

export const plantTerrain: typeof api.plantTerrain = async (terrain, options = {}) => {
  if (terrain instanceof Object && 'heights' in terrain) return plantTerrain(...asRawFile(terrain, options));
  const { origin, source, report } = await reader(terrain, options, OPTIONS);
  const { size, heightRange: heights, biome, densityMask, models = [], tiles = [], clear = [], seed } = options;
  const readMap = async ([name, { file, range }]: [string, api.UserMap]): Promise<MapFile> => ({
    name,
    range: range ?? [0, 1],
    file: await source(file),
  });
  const given = (settings: object = {}): [string, number][] => Object.entries(settings);
  await runner.start();
  const { parcel } = await addToTerrain(
    await openTerrain([terrain, ...tiles].map(origin), { size, heights, reading: readingOf(options) }, report),
    {
      ...(await presetOrFile(biome, source)),
      mask: densityMask === undefined ? undefined : await source(densityMask),
      models: models.map(origin),
      clearings: await Promise.all(clear.map(source)),
      rivers: await Promise.all((options.rivers ?? []).map(source)),
      maps: await Promise.all(Object.entries(options.maps ?? {}).map(readMap)),
      waterLevel: options.waterLevel,
      climate: given(options.climate),
      geology: given(options.geology),
      seed,
    },
    report,
  );
  const planted = new Handle(
    'planting',
    await runner.use(parcel, (document) => new PlantedTerrain(document, options.onDemand ?? false)),
  );
  const species = (name: string, index: number): api.Species => ({
    name,
    plants: planted.open.plants(index),
    plantsIn(area) {
      checkArea(area, 'area');
      return planted.open.plantsIn(index, ...area.min, ...area.max);
    },
    levels(camera, reach) {
      checkReach(reach, 'reach');
      return planted.open.lods(index, numbersOf(camera), reach.radius, Float32Array.from(reach.distances));
    },
  });
  return { species: planted.open.species().map(species), problems: planted.open.problems(), close: planted.close };
};
