// What 5,000 objects cost the CPU while the camera moves, here and in three.js. It runs in the browser.

import { BatchedMesh, DirectionalLight, InstancedMesh, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { RenderTargets } from '../../web/src/element/targets.ts';
import * as rooms from '../../web/src/generated/rooms.js';
import * as roomsJobs from '../../web/src/generated/rooms-jobs.js';
import { enter, fetched, frames } from './contender.js';
import { sourcesOf, startWorkspace } from './instance.js';

export { finish, frames } from './contender.js';

const SIZE = [320, 180];
const WARM_UP = 30;
let step = 0;

/** An eye that circles the field from afar, and where it looks. */
function nextView() {
  const angle = step++ / 50;
  return [
    [70 * Math.cos(angle), 20, 70 * Math.sin(angle)],
    [0, 0, 0],
  ];
}

/** How much of each pixel the last frame covers, from 0 to 255. */
function coverage(gl) {
  const pixels = new Uint8Array(4 * SIZE[0] * SIZE[1]);
  gl.readPixels(0, 0, ...SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels.filter((_, at) => at % 4 === 3)];
}

/** Each gives the coverage of the same view, after warming up. */
export async function ours(path) {
  const { page, worker } = await startWorkspace('rooms', rooms, roomsJobs);
  const editor = page.openEditor(worker.open(sourcesOf(path, await fetched(path))));
  const gl = new OffscreenCanvas(...SIZE).getContext('webgl2', { antialias: false });
  const renderer = new rooms.Renderer(new RenderTargets(gl));
  editor.act({ type: 'resize', size: SIZE, pixels: SIZE });
  editor.act({ type: 'workspace', action: { type: 'setFrozen', frozen: false } });
  editor.act({ type: 'workspace', action: { type: 'setCollision', collision: false } });
  enter(gl, () => {
    editor.act({ type: 'aim', aim: nextView(), player: true });
    renderer.draw(editor);
  });
  await frames(WARM_UP);
  return coverage(gl);
}

const ARRANGEMENTS = {
  meshes: (objects) => new Scene().add(...objects),
  batched,
  instanced,
};

/** With no matrix updates, since the scene is still. */
export async function three({ path, arrangement, sortObjects }) {
  const { scene: model } = await new GLTFLoader().parseAsync((await fetched(path)).buffer, '');
  model.updateMatrixWorld();
  const scene = ARRANGEMENTS[arrangement]([...model.children], sortObjects);
  scene.add(new DirectionalLight()).updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  const renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(...SIZE), alpha: true, antialias: true });
  renderer.sortObjects = sortObjects;
  const camera = new PerspectiveCamera(60, SIZE[0] / SIZE[1], 0.1, 1000);
  enter(renderer.getContext(), () => {
    const [eye, target] = nextView();
    camera.position.set(...eye);
    camera.lookAt(...target);
    renderer.render(scene, camera);
  });
  await frames(WARM_UP);
  return coverage(renderer.getContext());
}

/** One multi-draw for each material, of the objects that are in view. */
function batched(objects, sortObjects) {
  const scene = new Scene();
  for (const [material, group] of Map.groupBy(objects, ({ material }) => material)) {
    const geometries = [...new Set(group.map(({ geometry }) => geometry))];
    const total = (count) => geometries.reduce((sum, geometry) => sum + count(geometry), 0);
    const sizes = [total(({ attributes }) => attributes.position.count), total(({ index }) => index.count)];
    const batch = new BatchedMesh(group.length, ...sizes, material);
    const ids = new Map(geometries.map((geometry) => [geometry, batch.addGeometry(geometry)]));
    for (const { geometry, matrixWorld } of group) batch.setMatrixAt(batch.addInstance(ids.get(geometry)), matrixWorld);
    scene.add(Object.assign(batch, { sortObjects }));
  }
  return scene;
}

/** One draw for each mesh. It culls no copy. */
function instanced(objects) {
  const scene = new Scene();
  for (const [geometry, copies] of Map.groupBy(objects, ({ geometry }) => geometry)) {
    const mesh = new InstancedMesh(geometry, copies[0].material, copies.length);
    for (const [index, { matrixWorld }] of copies.entries()) mesh.setMatrixAt(index, matrixWorld);
    scene.add(mesh);
  }
  return scene;
}
