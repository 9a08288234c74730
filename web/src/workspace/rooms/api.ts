import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { numbersOf, reader, triple } from '../../api/inputs.ts';
import { openAs } from '../../jobs/opening.ts';
import { Level } from '../../runtime/level.ts';
import { generate } from './generate.ts';
import { buildLevel, refuseCell, runner } from './jobs.ts';

export const openLevel: typeof api.openLevel = async (input, options = {}) => {
  const { origin, report } = await reader(input, options, { cell: is.string });
  const file = origin(input);
  const { cell } = options;
  const { parcel, isSaved } = await openAs(runner, file, { cell }, report);
  if (isSaved) refuseCell(file.name, cell);
  const still = new Handle('level', await buildLevel(parcel));
  const sidecar = still.open.sidecar();
  // With the eye in the one room that the studio has it in, this draws what the studio does.
  const live = await Level.load(sidecar, (camera) => still.open.roomOfCamera(camera));
  const objects = still.open.names().map((name, index) => ({ name, node: live.nodes[index] }));
  let problems: api.Problem[] | undefined;
  return {
    objects,
    portals: live.portals,
    drawn: (camera) => live.drawn(camera),
    casters: (camera, light) => live.casters(camera, light),
    rooms(camera) {
      live.cull(camera);
      const first = Array.isArray(camera) ? camera[0] : camera;
      const room = live.roomNames[still.open.roomOfCamera(numbersOf(first))] ?? null;
      return { room, visibleRooms: live.visibleRooms().sort() };
    },
    roomAt(point) {
      const level = still.open;
      is.point(point, 'point');
      return live.roomNames[level.roomAt(...triple(point))] ?? null;
    },
    setOpen: (index, open) => live.setOpen(index, open),
    move: (index, matrix, box) => live.move(index, matrix, box),
    add(object, matrix) {
      is.string(object?.name, 'object.name');
      const index = live.add(object, matrix);
      objects[index] = { name: object.name ?? '', node: -1 };
      return index;
    },
    remove: (index) => live.remove(index),
    toSidecar: async () => new Blob([sidecar]),
    get problems() {
      problems ??= still.open.report().problems;
      return problems;
    },
    close() {
      still.close();
      live.close();
    },
  };
};

export const generateRooms: typeof api.generateRooms = async (input, options = {}) => {
  const names = is.listOf(is.string);
  const { origin, report } = await reader(input, options, {
    smallestOpening: is.between(0.005, 1),
    smallestRoom: is.between(0.5, 1000),
    walkerHeight: is.between(0.1, 10),
    doors: names,
    keepWhole: names,
    lock: names,
  });
  const { generation, glb } = await generate(await openAs(runner, origin(input), {}, report), options, report);
  return { ...generation, toGlb: async () => glb };
};
