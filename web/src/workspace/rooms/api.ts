import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { cameraViewOf, reader } from '../../api/inputs.ts';
import { openAs } from '../../jobs/opening.ts';
import { buildLevel, refuseCell, runner } from './jobs.ts';

export const openLevel: typeof api.openLevel = async (input, options = {}) => {
  const { origin, report } = await reader(input, options, { cell: is.string });
  const file = origin(input);
  const { cell } = options;
  const { parcel, isSaved } = await openAs(runner, file, { cell }, report);
  if (isSaved) refuseCell(file.name, cell);
  const level = new Handle('level', await buildLevel(parcel));
  const nodes = level.open.nodes();
  let problems: api.Problem[] | undefined;
  return {
    objects: level.open.names().map((name, index) => ({ name, node: nodes[index] })),
    drawn: (camera) => level.open.drawn(cameraViewOf(camera)),
    rooms(camera) {
      const { room = null, visibleRooms } = level.open.view(cameraViewOf(camera));
      return { room, visibleRooms };
    },
    get problems() {
      problems ??= level.open.report().problems;
      return problems;
    },
    close: level.close,
  };
};
