import { Plot } from '../generated/engine.js';
import { addToTerrain, openGround, presetOrFile, readingOf } from '../jobs/terrains.ts';
import type * as api from './api.d.ts';
import * as is from './checks.ts';
import { Handle } from './handle.ts';
import { reader, shotOf } from './inputs.ts';

export const CULLED: typeof api.CULLED = 255;

const OPTIONS = {
  size: is.positive,
  heightRange: is.ascending(is.listOf(is.finite, 2, 2)),
  biome: is.input,
  densityMask: is.input,
  models: is.listOf(is.input),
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
  const { size, heightRange: heights, biome, densityMask, models = [], seed } = options;
  const { document } = await addToTerrain(
    await openGround(origin(terrain), { size, heights, reading: readingOf(options) }, report),
    {
      ...(await presetOrFile(biome, source)),
      mask: densityMask === undefined ? undefined : await source(densityMask),
      models: models.map(origin),
      seed,
    },
  );
  const plot = new Handle('planting', new Plot(document));
  const species = (name: string, index: number): api.Species => ({
    name,
    plants: plot.open.plants(index),
    levels(camera, reach) {
      checkReach(reach, 'reach');
      return plot.open.levels(index, shotOf(camera), reach.radius, Float32Array.from(reach.distances));
    },
  });
  return { species: plot.open.grow().map(species), problems: plot.open.problems(), close: plot.close };
};
