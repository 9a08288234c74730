// The three.js adapter's measurements, which run in the browser.
import { cullRooms } from 'cullery/three';
import { BoxGeometry, Frustum, Matrix4, Mesh, PerspectiveCamera, Scene } from 'three';
import { createWorld } from '../../examples/rooms/world.js';
import { load, newRenderer, walk } from '../support/three/frames.js';
import { median, timed } from './timing.js';

const MOVERS = 1000;
const FRAMES = 600;
const WARM_UP_FRAMES = 200;
/** Frames that also put every mesh to the renderer's test. */
const TESTED_FRAMES = 30;

/** A thousand figures circle through the rooms, while the camera goes from room to room. */
export async function crowd([columns, rows, side]) {
  const gltf = await load('crowd.glb');
  const scene = new Scene().add(gltf.scene);
  const start = performance.now();
  const culling = await cullRooms(scene, gltf, 'crowd.culling');
  const loading = performance.now() - start;
  const movers = Array.from({ length: MOVERS }, () => new Mesh(new BoxGeometry(0.6, 1.8, 0.6)));
  scene.add(...movers);
  for (const mover of movers) culling.add(mover);
  const meshes = scene.getObjectsByProperty('isMesh', true).filter(({ layers }) => layers.test(layers));
  const camera = new PerspectiveCamera(60, 16 / 9, 0.1, 1000);
  const renderer = newRenderer(16, 9);
  renderer.shadowMap.enabled = false;
  scene.updateMatrixWorld();

  const move = (frame) => {
    for (const [index, mover] of movers.entries()) {
      const angle = index + frame / 60;
      const x = ((index % columns) + 0.5 + 0.7 * Math.cos(angle)) * side;
      mover.position.set(x, 0.9, (Math.floor(index / columns) + 0.5 + 0.7 * Math.sin(angle)) * side);
      mover.updateMatrixWorld();
    }
    const room = (frame * 7) % (columns * rows);
    camera.position.set(((room % columns) + 0.5) * side, 1.6, (Math.floor(room / columns) + 0.5) * side);
    camera.rotation.y = frame;
    camera.updateMatrixWorld();
  };
  /** What the renderer does around a frame, without its own work. */
  const around = (work) => {
    scene.onBeforeRender(renderer, scene, camera);
    const result = work?.();
    scene.onAfterRender(renderer, scene, camera);
    return result;
  };
  const frames = Array.from({ length: WARM_UP_FRAMES + FRAMES }, (_, frame) => {
    move(frame);
    return timed(around)[0];
  }).slice(WARM_UP_FRAMES);

  const frustum = new Frustum();
  const test = () => {
    frustum.setFromProjectionMatrix(new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    return timed(() => meshes.reduce((sum, mesh) => sum + mesh.intersectsFrustum(frustum), 0))[0];
  };
  const testFrame = (_, frame) => {
    move(frame);
    return around(test);
  };
  const tests = () => median(Array.from({ length: TESTED_FRAMES }, testFrame));
  const withAdapter = tests();
  culling.dispose();
  // The page's clock is coarse, and its errors cancel in a mean.
  const frame = frames.reduce((sum, time) => sum + time) / FRAMES;
  return { objects: meshes.length, loading, frame, withAdapter, withoutAdapter: tests() };
}

export async function example([name, frames]) {
  return walk(newRenderer(320, 180), await createWorld(await load(`${name}.glb`), `${name}.culling`), frames);
}
