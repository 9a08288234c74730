import { Level } from '../generated/engine.js';
import { openAs } from '../jobs/files.ts';
import type * as api from './api.d.ts';
import { reader, shotOf } from './inputs.ts';

export const openLevel: typeof api.openLevel = async (input, options = {}) => {
  const { origin, report } = await reader(options);
  const level = new Level((await openAs('rooms', origin(input), report, options.cell)).document);
  const nodes = level.nodes();
  let problems: api.Problem[] | undefined;
  return {
    objects: level.names().map((name, place) => ({ name, node: nodes[place] })),
    drawn: (camera) => level.drawn(shotOf(camera)),
    rooms(camera) {
      const { room = null, visibleRooms } = level.view(shotOf(camera));
      return { room, visibleRooms };
    },
    get problems() {
      problems ??= level.report().problems;
      return problems;
    },
    close: () => level.free(),
  };
};
