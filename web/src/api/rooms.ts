import { Level } from '../generated/engine.js';
import { openAs } from '../jobs/files.ts';
import type * as api from './api.d.ts';
import * as is from './checks.ts';
import { Handle } from './handle.ts';
import { reader, shotOf } from './inputs.ts';

export const openLevel: typeof api.openLevel = async (input, options = {}) => {
  const { origin, report } = await reader(input, options, { cell: is.string });
  const { document } = await openAs('rooms', origin(input), report, options.cell);
  const level = new Handle('level', new Level(document));
  const nodes = level.open.nodes();
  let problems: api.Problem[] | undefined;
  return {
    objects: level.open.names().map((name, place) => ({ name, node: nodes[place] })),
    drawn: (camera) => level.open.drawn(shotOf(camera)),
    rooms(camera) {
      const { room = null, visibleRooms } = level.open.view(shotOf(camera));
      return { room, visibleRooms };
    },
    get problems() {
      problems ??= level.open.report().problems;
      return problems;
    },
    close: level.close,
  };
};
