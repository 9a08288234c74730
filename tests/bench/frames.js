// What 5,000 objects cost the CPU while the camera moves, here and in three.js. It runs in the browser.
import { BatchedMesh, DirectionalLight, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import * as rooms from '../../web/src/generated/rooms.js';
import * as roomsJobs from '../../web/src/generated/rooms-jobs.js';
import { enter, fetched, frames } from './contender.js';
import { sourcesOf, startWorkspace } from './instance.js';

export { finish, frames } from './contender.js';

const SIZE = [160, 90];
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

/** Each gives how many objects it draws after warming up. */
export async function ours(path) {
  const { page, worker } = await startWorkspace('rooms', rooms, roomsJobs);
  const editor = page.openEditor(worker.open(sourcesOf(path, await fetched(path))));
  const gl = new OffscreenCanvas(...SIZE).getContext('webgl2');
  const renderer = new rooms.Renderer(gl);
  editor.act({ type: 'resize', size: SIZE, pixels: SIZE });
  editor.act({ type: 'workspace', action: { type: 'setFrozen', frozen: false } });
  editor.act({ type: 'workspace', action: { type: 'setCollision', collision: false } });
  enter(gl, () => {
    editor.act({ type: 'aim', aim: nextView(), player: true });
    renderer.draw(editor);
  });
  await frames(WARM_UP);
  return editor.newState().rooms.counts.objects[0];
}

/** With all that it offers for a still scene: no matrix updates, and no sorting. */
export async function three(path) {
  let { scene } = await new GLTFLoader().parseAsync((await fetched(path)).buffer, '');
  scene.updateMatrixWorld();
  if (path.includes('shared')) scene = batched(scene.children);
  scene.add(new DirectionalLight()).updateMatrixWorld();
  scene.matrixWorldAutoUpdate = false;
  const renderer = Object.assign(new WebGLRenderer({ canvas: new OffscreenCanvas(...SIZE) }), { sortObjects: false });
  const camera = new PerspectiveCamera(60, SIZE[0] / SIZE[1], 0.1, 1000);
  enter(renderer.getContext(), () => {
    const [eye, target] = nextView();
    camera.position.set(...eye);
    camera.lookAt(...target);
    renderer.render(scene, camera);
  });
  await frames(WARM_UP);
  return renderer.info.render.triangles / (scene.children[0].geometry.index.count / 3);
}

/** One draw for each mesh, of the copies that are in view. An InstancedMesh culls none. */
function batched(objects) {
  const scene = new Scene();
  for (const [geometry, copies] of Map.groupBy(objects, ({ geometry }) => geometry)) {
    const batch = new BatchedMesh(
      copies.length,
      geometry.attributes.position.count,
      geometry.index.count,
      copies[0].material,
    );
    const id = batch.addGeometry(geometry);
    for (const { matrixWorld } of copies) batch.setMatrixAt(batch.addInstance(id), matrixWorld);
    scene.add(Object.assign(batch, { sortObjects: false }));
  }
  return scene;
}
