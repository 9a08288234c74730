import { totals } from '../jobs/body-state.ts';
import { exportCulled, openAs } from '../jobs/files.ts';
import { Fitting } from '../jobs/fitting.ts';
import type * as api from './api.d.ts';
import * as is from './checks.ts';
import { reader } from './inputs.ts';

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
  const fitting = await Fitting.of(await openAs('body', origin(model), report));
  try {
    const files = { garments: garments.map(origin), clips: clips.map(origin) };
    const corrections = {
      body,
      layer: Object.entries(layers),
      fit: Object.entries(fits),
      split: Object.entries(split),
    };
    await fitting.arrange({ ...files, ...corrections, method }, report);
    const notices = await fitting.autoUnlessImported(method, report);
    const { editor, state, sources } = fitting;
    const document = editor.snapshot();
    return {
      ...totals(state.body),
      meshes: Array.from(editor.meshNodes(), (node) => ({ node, hidden: editor.hidden(node) })),
      problems: [...state.problems, ...notices],
      toGlb: () => exportCulled(document, sources),
    };
  } finally {
    fitting.editor.free();
  }
};
