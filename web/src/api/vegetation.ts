import { Plot } from '../generated/engine.js';
import { addToTerrain, openGround, PRESETS, readingOf } from '../jobs/terrains.ts';
import type * as api from './api.d.ts';
import { reader, shotOf } from './inputs.ts';

export const CULLED: typeof api.CULLED = 255;

export const plantTerrain: typeof api.plantTerrain = async (terrain, options = {}) => {
  const { origin, source, report } = await reader(options);
  const { size, heightRange: heights, biome, densityMask, models = [], seed } = options;
  const preset = PRESETS.find((name) => name === biome);
  const { document } = await addToTerrain(
    await openGround(origin(terrain), { size, heights, reading: readingOf(options) }, report),
    {
      preset,
      biome: preset || biome === undefined ? undefined : await source(biome),
      mask: densityMask === undefined ? undefined : await source(densityMask),
      models: models.map(origin),
      seed,
    },
  );
  const plot = new Plot(document);
  const species = (name: string, place: number): api.Species => ({
    name,
    plants: plot.plants(place),
    levels: (camera, { radius, distances }) => plot.levels(place, shotOf(camera), radius, Float32Array.from(distances)),
  });
  return { species: plot.grow().map(species), problems: plot.problems(), close: () => plot.free() };
};
