import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { numbersOf, reader } from '../../api/inputs.ts';
import { PlantedTerrain } from '../../generated/vegetation-jobs.js';
import { addToTerrain, openTerrain, presetOrFile, readingOf, runner } from './jobs.ts';

export const CULLED: typeof api.CULLED = 255;

const OPTIONS = {
  size: is.positive,
  heightRange: is.ascending(is.listOf(is.finite, 2, 2)),
  biome: is.input,
  densityMask: is.input,
  models: is.listOf(is.input),
  tiles: is.listOf(is.input),
  clear: is.listOf(is.input),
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

export const plantTerrain: typeof api.plantTerrain = async (terrain, options = {}) => {
  const { origin, source, report } = await reader(terrain, options, OPTIONS);
  const { size, heightRange: heights, biome, densityMask, models = [], tiles = [], clear = [], seed } = options;
  await runner.start();
  const { parcel } = await addToTerrain(
    await openTerrain([terrain, ...tiles].map(origin), { size, heights, reading: readingOf(options) }, report),
    {
      ...(await presetOrFile(biome, source)),
      mask: densityMask === undefined ? undefined : await source(densityMask),
      models: models.map(origin),
      clearings: await Promise.all(clear.map(source)),
      seed,
    },
    report,
  );
  const planted = new Handle('planting', await runner.use(parcel, (document) => new PlantedTerrain(document)));
  const species = (name: string, index: number): api.Species => ({
    name,
    plants: planted.open.plants(index),
    levels(camera, reach) {
      checkReach(reach, 'reach');
      return planted.open.lods(index, numbersOf(camera), reach.radius, Float32Array.from(reach.distances));
    },
  });
  return { species: planted.open.species().map(species), problems: planted.open.problems(), close: planted.close };
};
