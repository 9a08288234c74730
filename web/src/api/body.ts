import { totals } from '../jobs/body-state.ts';
import { exportCulled, openAs } from '../jobs/files.ts';
import { Fitting } from '../jobs/fitting.ts';
import type * as api from './api.d.ts';
import { reader } from './inputs.ts';

export const maskCharacter: typeof api.maskCharacter = async (model, options = {}) => {
  const [{ origin, report }, { garments = [], body, layers = {}, method }] = [await reader(options), options];
  const fitting = await Fitting.of(await openAs('body', origin(model), report));
  try {
    await fitting.arrange({ garments: garments.map(origin), body, layer: Object.entries(layers), method }, report);
    await fitting.auto(report);
    const { editor, state, sources } = fitting;
    const [nodes, document] = [state.body.items.flatMap(({ item }) => [item.node, ...item.parts]), editor.snapshot()];
    return {
      ...totals(state.body),
      meshes: nodes.map((node) => ({ node, hidden: editor.hidden(node) })),
      problems: state.problems,
      toGlb: () => exportCulled(document, sources),
    };
  } finally {
    fitting.editor.free();
  }
};
