import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { reader } from '../../api/inputs.ts';
import { hiddenTriangles } from '../../generated/body-jobs.js';
import { openAs } from '../../jobs/opening.ts';
import { runner } from './jobs.ts';
import { arrange, autoUnlessImported, describeCharacter } from './masking.ts';
import { totals } from './state.ts';

const OPTIONS = {
  garments: is.listOf(is.input),
  clips: is.listOf(is.input),
  split: is.recordOf(is.oneOf('material', 'piece')),
  body: is.listOf(is.string),
  layers: is.recordOf(is.whole(0, 10)),
  fits: is.recordOf(is.oneOf('auto', 'finished', 'clipping')),
  method: is.oneOf('poses', 'probes'),
};

export const maskCharacter: typeof api.maskCharacter = async (model, options = {}) => {
  const { origin, report } = await reader(model, options, OPTIONS);
  const { garments = [], clips = [], body, layers = {}, fits = {}, split = {}, method } = options;
  const opened = await openAs(runner, origin(model), undefined, report);
  const files = { garments: garments.map(origin), clips: clips.map(origin) };
  const corrections = { body, layer: Object.entries(layers), fit: Object.entries(fits), split: Object.entries(split) };
  const arranged = await arrange(opened, { ...files, ...corrections, method }, report);
  const { parcel, notices } = await autoUnlessImported(arranged.parcel, method, report);
  const description = await describeCharacter(parcel);
  const meshes = await runner.use(parcel, hiddenTriangles);
  return {
    ...totals(description),
    meshes: meshes.map(({ node, hidden }) => ({ node, hidden: Uint32Array.from(hidden) })),
    problems: [...description.problems, ...notices],
    toGlb: async () => (await runner.export(parcel, { type: 'culled' }, () => {}, arranged.sources)).blob,
  };
};
