import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { reader, triple } from '../../api/inputs.ts';
import { Simulation } from '../../generated/furniture-jobs.js';
import { openAs } from '../../jobs/opening.ts';
import { addFiles, runner } from './jobs.ts';

const OPTIONS = { items: is.listOf(is.input), placements: is.input, world: is.string };

export const openBuild: typeof api.openBuild = async (input, options = {}) => {
  const { origin, source, report } = await reader(input, options, OPTIONS);
  const { items = [], placements, world = '' } = options;
  const opened = await openAs(runner, origin(input), undefined, report);
  const nexo = await Promise.all(items.map(source));
  const table = placements === undefined ? undefined : await source(placements);
  const { parcel } = await addFiles(opened, { nexo, placements: table }, report);
  const simulation = new Handle(
    'build',
    await runner.use(parcel, (document) => new Simulation(document, 0, 0, 0, world)),
  );
  return {
    problems: simulation.open.report().problems,
    verdicts(eye) {
      is.point(eye, 'eye');
      simulation.open.rejoin(...triple(eye));
      simulation.open.tick();
      return simulation.open.report().furniture;
    },
    close: simulation.close,
  };
};
