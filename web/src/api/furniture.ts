import { Venue } from '../generated/engine.js';
import { furnish } from '../jobs/builds.ts';
import { openAs } from '../jobs/files.ts';
import type * as api from './api.d.ts';
import { reader, triple } from './inputs.ts';

export const openBuild: typeof api.openBuild = async (input, options = {}) => {
  const [{ origin, source, report }, { items = [], placements, world = '' }] = [await reader(options), options];
  const { document } = await furnish(await openAs('furniture', origin(input), report), {
    nexo: await Promise.all(items.map(source)),
    placements: placements === undefined ? undefined : await source(placements),
  });
  const venue = new Venue(document, 0, 0, 0, world);
  return {
    problems: venue.report().problems,
    verdicts(eye) {
      venue.rejoin(...triple(eye));
      venue.tick();
      return venue.report().furniture;
    },
    close: () => venue.free(),
  };
};
