// Levels that the tests build for themselves, in Godot 3's naming.
import { builder, tube } from './models.js';

export const SIDE = 6;
const HEIGHT = 3;
const WALL = 0.1;
const DOOR_WIDTH = 1.2;
const DOOR_HEIGHT = 2.2;

/** From 0 to 1, and the same for the same numbers. */
const noise = (a, b, c) => (Math.sin(a * 12.9898 + b * 78.233 + c * 37.719) * 43758.5453 + 1e6) % 1;

/** The triangles of a box's six faces. */
function box([x0, y0, z0], [x1, y1, z1]) {
  const corner = (bits) => [bits & 1 ? x1 : x0, bits & 2 ? y1 : y0, bits & 4 ? z1 : z0];
  const faces = ['0462', '1375', '0154', '2673', '0231', '4576'];
  return faces.flatMap((face) => [0, 1, 2, 0, 2, 3].map((index) => corner(Number(face[index]))));
}

/** The boxes of a wall along X, with a doorway whose middle is at `door`, if there is one. */
function wall(z, door) {
  const piece = (from, to, bottom = 0) => [
    [from, bottom, z],
    [to, HEIGHT, z + WALL],
  ];
  if (door === undefined) return [piece(0, SIDE)];
  const left = door - DOOR_WIDTH / 2;
  const right = door + DOOR_WIDTH / 2;
  return [piece(0, left), piece(left, right, DOOR_HEIGHT), piece(right, SIDE)];
}

const swapped = ([x, y, z]) => [z, y, x];

/**
 * A correct level: a grid of rooms named `r0_0` and so on, with a doorway somewhere in every inner wall. In every fifth
 * row they are in line. Each room has `objects` objects: its masonry, and barrels. `spoil` may change a room's node.
 */
export function grid(columns, rows, objects, spoil = () => {}) {
  const { document, scene, accessor } = builder();
  const material = document.createMaterial().setMetallicFactor(0);
  const mesh = (points) =>
    document
      .createMesh()
      .addPrimitive(document.createPrimitive().setAttribute('POSITION', accessor(points)).setMaterial(material));
  const { points, corners } = tube(0.12, 0, 0.5, 16, 4);
  const barrel = mesh(corners.map((corner) => points[corner]));
  const bound = mesh(box([0, -0.2, 0], [SIDE, HEIGHT + 0.2, SIDE]));
  const pane = [0, 1, 2, 0, 2, 3].map((at) => [(at % 3 ? 0.5 : -0.5) * DOOR_WIDTH, (at >> 1) * DOOR_HEIGHT, 0]);
  const panes = { north: mesh(pane), west: mesh(pane.map(swapped)) };
  const north = (x, z) => (z > 0 && z < rows ? 1 + 4 * noise(x, z, 1) : undefined);
  const west = (x, z) => (x > 0 && x < columns ? 1 + 4 * (z % 5 === 4 ? 0.5 : noise(x, z, 2)) : undefined);

  for (let index = 0; index < columns * rows; index++) {
    const x = index % columns;
    const z = Math.floor(index / columns);
    const name = `r${x}_${z}`;
    const room = document.createNode(`${name}-room`).setTranslation([x * SIDE, 0, z * SIDE]);
    const add = (name, mesh, at = [0, 0, 0]) =>
      room.addChild(document.createNode(name).setMesh(mesh).setTranslation(at));
    const slabs = [-WALL, HEIGHT].map((y) => [
      [0, y, 0],
      [SIDE, y + WALL, SIDE],
    ]);
    const alongX = [...wall(0, north(x, z)), ...wall(SIDE - WALL, north(x, z + 1))];
    const alongZ = [...wall(0, west(x, z)), ...wall(SIDE - WALL, west(x + 1, z))].map((ends) => ends.map(swapped));
    const masonry = [...slabs, ...alongX, ...alongZ].flatMap(([from, to]) => box(from, to));
    add(`${name} masonry`, mesh(masonry.map(([x, y, z]) => [x - SIDE / 2, y, z - SIDE / 2])), [SIDE / 2, 0, SIDE / 2]);
    add(`${name}-bound`, bound);
    if (z > 0) add(`r${x}_${z - 1}*${index}-portal`, panes.north, [north(x, z), 0, 0]);
    if (x > 0) add(`r${x - 1}_${z}*${index}-portal`, panes.west, [0, 0, west(x, z)]);
    for (let each = 1; each < objects; each++)
      add(`${name} barrel ${each}`, barrel, [1 + 4 * noise(index, each, 3), 0, 1 + 4 * noise(index, each, 4)]);
    spoil(room);
    scene.addChild(room);
  }
  return document;
}

export function withoutPortals(room) {
  for (const child of room.listChildren().filter((child) => child.getName().endsWith('-portal'))) child.dispose();
}

/** The masonry of `grid` with no rooms, as one mesh of two materials with UVs and lightmap UVs. */
export function mergedGrid(columns, rows) {
  const { document, accessor, node } = builder();
  const masonry = grid(columns, rows, 1)
    .getRoot()
    .listNodes()
    .filter((each) => each.getName().endsWith('masonry'));
  const points = masonry.flatMap((each) => {
    const positions = each.getMesh().listPrimitives()[0].getAttribute('POSITION');
    const offset = each.getWorldTranslation();
    const point = (_, index) => positions.getElement(index, []).map((part, axis) => part + offset[axis]);
    return Array.from({ length: positions.getCount() }, point);
  });
  const primitives = ['stone', 'plaster'].map((name, parity) => {
    const own = points.filter((_, index) => Math.floor(index / 36) % 2 === parity);
    return document
      .createPrimitive()
      .setAttribute('POSITION', accessor(own))
      .setAttribute('TEXCOORD_0', accessor(own.map(([x, y, z]) => [x + z, y])))
      .setAttribute('TEXCOORD_1', accessor(own.map((_, index) => [index / own.length, parity])))
      .setMaterial(document.createMaterial(name));
  });
  node('Keep-col', ...primitives);
  return document;
}
