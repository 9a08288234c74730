import { Crowd } from '../generated/engine.js';
import { chain } from '../jobs/settlements.ts';
import { startEngine } from '../jobs/start.ts';
import type * as api from './api.d.ts';
import { reader, shotOf, triple } from './inputs.ts';

export const GUISES: typeof api.GUISES = ['full', 'lod1', 'lod2', 'lod3', 'block', 'merged', 'dropped'];

export const createDetail: typeof api.createDetail = async (objects, { groups = [], policy = {} } = {}) => {
  await startEngine();
  const crowd = new Crowd({
    objects: objects.map((each) => ({ ...each, centre: triple(each.centre) })),
    groups,
    policy,
  });
  return {
    update: (camera, circumstances = {}) => crowd.update(shotOf(camera), circumstances),
    observe: ({ interval, work = interval, lag = 0 }) => crowd.observe(interval, work, lag),
    close: () => crowd.free(),
  };
};

export const simplify: typeof api.simplify = async (model, options = {}) => {
  const [{ origin, report }, { ratios = [0.5, 0.25, 0.1], errorLimit }] = [await reader(options), options];
  const chaining = { ratios, errorLimit: errorLimit ? errorLimit / 100 : undefined };
  const { glb, meshes, problems } = await chain(origin(model), chaining, report);
  return { meshes, problems, toGlb: async () => new Blob([glb]) };
};
