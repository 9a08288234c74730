import { Venue } from '../generated/engine.js';
import { furnish } from '../jobs/builds.ts';
import { openAs } from '../jobs/files.ts';
import type * as api from './api.d.ts';
import * as is from './checks.ts';
import { Handle } from './handle.ts';
import { reader, triple } from './inputs.ts';

const OPTIONS = { items: is.listOf(is.input), placements: is.input, world: is.string };

export const openBuild: typeof api.openBuild = async (input, options = {}) => {
  const { origin, source, report } = await reader(input, options, OPTIONS);
  const { items = [], placements, world = '' } = options;
  const { document } = await furnish(await openAs('furniture', origin(input), report), {
    nexo: await Promise.all(items.map(source)),
    placements: placements === undefined ? undefined : await source(placements),
  });
  const venue = new Handle('build', new Venue(document, 0, 0, 0, world));
  return {
    problems: venue.open.report().problems,
    verdicts(eye) {
      is.point(eye, 'eye');
      venue.open.rejoin(...triple(eye));
      venue.open.tick();
      return venue.open.report().furniture;
    },
    close: venue.close,
  };
};
