// A level that is alive, through the API and through a sidecar, against the rays of three.js.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import {
  BoxGeometry,
  DoubleSide,
  MathUtils,
  Matrix4,
  Mesh,
  OrthographicCamera,
  PerspectiveCamera,
  Raycaster,
  Vector2,
  Vector3,
} from 'three';
import { cullery, culleryJson } from '../../support/command.js';
import { loadInThree } from '../../support/gltf.js';
import { grid, SIDE } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

const { openLevel } = await import('../../../pkg/api.node.js');
const { loadLevel } = await import('../../../pkg/runtime.js');
const at = (name) => test.info().outputPath(name);
const between = (low, high) => MathUtils.lerp(low, high, MathUtils.seededRandom());
const AHEAD = { eye: [1, 1.6, 3], target: [9, 1.6, 3] };
const CRATE = { min: [-0.2, -0.2, -0.2], max: [0.2, 0.2, 0.2] };

async function baked(document) {
  const path = await saved(document, at('level.glb'));
  culleryJson('rooms', path, '--sidecar', at('level.culling'));
  return path;
}

/** A camera of three.js of one of four kinds, and the same as the API takes it. */
function anyCamera(kind, eye) {
  const camera =
    kind === 0
      ? new OrthographicCamera(-0.6, 0.2, 0.3, -0.1, 0, 80)
      : new PerspectiveCamera(between(30, 110), 2.4, 0.01, 80);
  if (kind === 1) camera.setViewOffset(300, 200, 190, 10, 100, 150);
  const target = new Vector3(between(-1, 1), between(-0.4, 0.4), between(-1, 1)).add(eye);
  camera.up.set(between(-1, 1), between(-1, 1), between(-1, 1));
  camera.position.copy(eye);
  camera.lookAt(target);
  camera.updateMatrixWorld();
  const { up, fov, aspect, matrixWorldInverse, projectionMatrix } = camera;
  return [
    camera,
    kind === 3 ? { eye, target, up, fov, aspect } : { view: matrixWorldInverse.elements, projection: projectionMatrix },
  ];
}

for (const source of ['its file', 'a sidecar']) {
  test(`from ${source}, no camera loses an object or a shadow as things come, move and go`, async () => {
    const path = await baked(grid(3, 3, 6));
    const level = source === 'its file' ? await openLevel(path) : await loadLevel(at('level.culling'));
    const { scene, parser } = await loadInThree(path);
    const nodes = await parser.getDependencies('node');
    const meshes = Array.from(level.nodes ?? level.objects.map(({ node }) => node), (node) => nodes[node]);
    for (const mesh of meshes) scene.attach(mesh).updateMatrixWorld();
    const anywhere = () => new Vector3(between(0, 3 * SIDE), between(0.3, 2.5), between(0, 3 * SIDE));
    const raycaster = new Raycaster();
    const counts = { drawn: 0, all: 0, shadowed: 0 };
    MathUtils.seededRandom(3);

    for (let step = 0; step < 80; step++) {
      let index = Math.floor(between(0, meshes.length));
      if (step % 5 === 0) {
        index = level.add(CRATE);
        meshes[index] = new Mesh(new BoxGeometry(0.4, 0.4, 0.4));
      }
      const mesh = meshes[index];
      if (mesh && !mesh.name.includes('masonry') && step % 7 === 6) {
        level.remove(index);
        meshes[index] = undefined;
      } else if (mesh && !mesh.name.includes('masonry')) {
        const { corners } = level.portals[step % level.portals.length];
        mesh.position.copy(step % 2 ? anywhere() : new Vector3(...corners[0]).lerp(new Vector3(...corners[2]), 0.5));
        mesh.rotation.set(between(0, 7), between(0, 7), 0);
        mesh.updateMatrixWorld();
        level.move(index, mesh.matrixWorld);
      }
      const present = meshes.filter(Boolean);
      for (const { material } of present) material.side = DoubleSide;

      const inRoom = () => (Math.floor(between(0, 3)) + between(0.15, 0.85)) * SIDE;
      const [camera, described] = anyCamera(step % 4, new Vector3(inRoom(), between(0.8, 2.2), inRoom()));
      const lamp = anywhere();
      const drawn = new Set(Array.from(level.drawn(described), (index) => meshes[index]));
      const casters = new Set(Array.from(level.casters(described, { position: lamp }), (index) => meshes[index]));
      const lost = [];
      for (let ray = 0; ray < 60; ray++) {
        raycaster.far = 80;
        raycaster.setFromCamera(new Vector2(between(-1, 1), between(-1, 1)), camera);
        const [hit] = raycaster.intersectObjects(present, false);
        if (!hit) continue;
        if (!drawn.has(hit.object)) lost.push(hit.object.name);
        raycaster.set(lamp, hit.point.clone().sub(lamp).normalize());
        raycaster.far = hit.point.distanceTo(lamp);
        for (const { object } of raycaster.intersectObjects(present, false)) {
          counts.shadowed++;
          if (!casters.has(object)) lost.push(`the shadow of ${object.name}`);
        }
      }
      expect({ step, lost, hasRemoved: drawn.has(undefined) }).toEqual({ step, lost: [], hasRemoved: false });
      counts.drawn += drawn.size;
      counts.all += present.length;
    }
    expect([counts.drawn < counts.all / 8, counts.shadowed > 5000]).toEqual([true, true]);
  });
}

test('portals are listed and shut, two eyes share a query, and a point has a room', async () => {
  const level = await openLevel(await baked(grid(2, 1, 3)));
  const [portal] = level.portals;
  expect(portal).toMatchObject({ name: 'r0_0*1-portal', rooms: ['r1_0', 'r0_0'], open: true });
  const middle = new Vector3(...portal.corners[0]).lerp(new Vector3(...portal.corners[2]), 0.5);
  const camera = { eye: [1, 1.6, middle.z], target: middle };
  const seen = (cameras) => [
    ...new Set(Array.from(level.drawn(cameras), (index) => level.objects[index].name.slice(0, 4))),
  ];
  expect(seen(camera)).toEqual(['r0_0', 'r1_0']);
  level.setOpen(0, false);
  expect([seen(camera), portal.open, level.rooms(camera).visibleRooms]).toEqual([['r0_0'], false, ['r0_0']]);
  expect(seen([camera, { eye: [9, 1.6, 3], target: [12, 1, 3] }])).toEqual(['r0_0', 'r1_0']);
  expect([[1, 1, 1], { x: 9, y: 1, z: 1 }, [-5, 1, 1]].map(level.roomAt)).toEqual(['r0_0', 'r1_0', null]);
  expect(level.objects[level.add({ name: 'Cat', ...CRATE })]).toEqual({ name: 'Cat', node: -1 });
  expect(Buffer.from(await (await level.toSidecar()).arrayBuffer())).toEqual(readFileSync(at('level.culling')));
});

test('a bad argument is an error that names it, and leaves the level working', async () => {
  await baked(grid(2, 1, 3));
  const level = await loadLevel(readFileSync(at('level.culling')));
  const identity = new Matrix4();
  level.remove(1);
  const drawn = level.drawn(AHEAD);
  for (const [call, words] of [
    [() => level.drawn(), 'camera is missing'],
    [() => level.drawn([]), 'camera must be one camera, or a list of 1 to 8'],
    [() => level.drawn([AHEAD, { ...AHEAD, eye: [1, 2] }]), 'camera[1].eye must be a list of 3'],
    [() => level.drawn({ ...AHEAD, up: [0, 0, 0] }), 'camera.up'],
    [() => level.drawn({ ...AHEAD, Up: [0, 1, 0] }), 'no camera.Up'],
    [() => level.drawn({ view: identity }), 'camera.projection is missing'],
    [() => level.drawn({ view: [1, 2], projection: identity }), 'camera.view must be a list of 16'],
    [() => level.drawn({ view: new Float32Array(16), projection: identity }), 'camera.view and camera.projection'],
    [() => level.move(0, identity.elements.with(13, Number.NaN)), 'matrix[13] must be a number, and cannot be NaN'],
    [() => level.move(1, identity), 'index must be that of an object of the level, and cannot be 1'],
    [() => level.move(0.5, identity), 'index'],
    [() => level.remove(-1), 'index'],
    [() => level.setOpen(1, true), "index must be that of one of the level's 1 portals"],
    [() => level.setOpen(0, 'no'), 'open must be true or false'],
    [() => level.add({ min: CRATE.max, max: CRATE.min }), 'object.min'],
    [() => level.roomAt({ x: 1, y: 2 }), 'point.z is missing'],
    [() => level.casters(AHEAD, { direction: [0, 0, 0] }), 'light.direction'],
    [() => level.casters(AHEAD, { position: [0, 0, 0], range: -1 }), 'light.range'],
    [() => level.setTransform(new Float32Array(16)), 'matrix must be one that has an inverse'],
  ]) {
    expect(call).toThrow(words);
  }
  // Loading another grows the memory that this one's views are of.
  for (let count = 0; count < 5000; count++) level.remove(level.add(CRATE));
  for (let count = 0; count < 40; count++) await loadLevel(at('level.culling'));
  expect(level.drawn(AHEAD)).toEqual(drawn);
  level.close();
  expect(() => level.drawn(AHEAD)).toThrow('This level is closed.');
});

test('the sidecar of version 1 loads, and the command refuses one that would cull nothing', async () => {
  const level = await loadLevel('tests/fixtures/sidecar-1/two-rooms.culling');
  expect([level.nodes.length, level.portals[0].rooms, level.roomAt([9, 1, 3])]).toEqual([6, ['r1_0', 'r0_0'], 'r1_0']);
  const fresh = await openLevel(await baked(grid(2, 1, 3)));
  expect(level.drawn(AHEAD)).toEqual(fresh.drawn(AHEAD));

  const bare = await saved(
    grid(1, 1, 2, (room) => room.setName('Shed')),
    at('bare.glb'),
  );
  expect(cullery('rooms', bare, '--sidecar', at('bare.culling'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has no rooms'),
  });
  expect(cullery('rooms', bare, '--sidecar', at('bare.glb')).stderr).toContain('must end in .culling');
});

test('a camera in a hut is in the hut, and not in the yard around it', () => {
  test.skip(!hasRealFiles);
  const look = (eye, target) =>
    culleryJson('rooms', realFile('../cases/rooms/hut.glb'), '--eye', eye, '--target', target);
  const { view, problems } = look('0,1.6,0', '9,1.6,0');
  expect([view.room, view.visibleRooms, view.drawn]).toEqual([
    'hut',
    ['hut', 'yard'],
    expect.arrayContaining(['Lawn']),
  ]);
  expect(problems.map(({ code }) => code).filter((code) => code !== 'camera-escapes')).toEqual([]);
  const { drawn } = look('-8,1.6,0', '0,1.6,0').view;
  expect([drawn.includes('WallW'), drawn.includes('Stove')]).toEqual([true, false]);
});
