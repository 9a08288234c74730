import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { reader, triple } from '../../api/inputs.ts';
import { Simulation } from '../../generated/furniture-jobs.js';
import { openAs } from '../../jobs/opening.ts';
import { amongFiles, type Origin } from '../../jobs/origins.ts';
import { isRegion, isZip } from '../../jobs/paths.ts';
import type { Report, Source } from '../../jobs/types.ts';
import { addFiles, runner } from './jobs.ts';
import { chooseWorld, cutOut, WORLD_BORDER, type World, withWorlds } from './world.ts';

const ends = is.listOf(is.whole(-WORLD_BORDER, WORLD_BORDER), 2, 2);
const OPTIONS = {
  items: is.listOf(is.input),
  placements: is.input,
  world: is.string,
  area: is.fields({ x: is.required(ends), y: ends, z: is.required(ends) }),
  dimension: is.string,
};

/** A region or the zip of a world becomes a schematic. */
async function buildAt(origin: Origin, { area, dimension }: api.BuildOptions, report: Report): Promise<Origin> {
  const mayBeWorld = isRegion(origin.name) || isZip(origin.name);
  const file = mayBeWorld ? { path: origin.name, blob: await origin.read() } : undefined;
  const cutFirst = (worlds: World[]): Promise<Source> | undefined =>
    worlds.length > 0 ? cutOut(chooseWorld(worlds, dimension), area, report) : undefined;
  const cut = file && (await withWorlds([file], cutFirst));
  if (!cut && (area || dimension))
    throw new Error(`An area and a dimension are for a world, which ${origin.name} is not.`);
  const read = cut ?? file;
  return read ? amongFiles(read, []) : origin;
}

export const openBuild: typeof api.openBuild = async (input, options = {}) => {
  const { origin, source, report } = await reader(input, options, OPTIONS);
  const { items = [], placements, world = '' } = options;
  const opened = await openAs(runner, await buildAt(origin(input), options, report), undefined, report);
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
