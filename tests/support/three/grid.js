// A culled grid of rooms, with random places in it. It runs in the browser.
import { cullRooms } from 'cullery/three';
import { AmbientLight, MathUtils, PerspectiveCamera, Scene, Vector3 } from 'three';
import { Comparison, load, newRenderer } from './frames.js';

/** Of the level that the tests save as grid.glb. */
const CELLS = 4;
const SIDE = 6;

export async function openGrid(rendererOptions) {
  const gltf = await load('/files/grid.glb');
  const scene = new Scene().add(gltf.scene, new AmbientLight('white', 0.3));
  const culling = await cullRooms(scene, gltf, '/files/grid.culling');
  gltf.scene.traverse((each) => Object.assign(each, { castShadow: true, receiveShadow: true }));
  const renderer = newRenderer(160, 90, rendererOptions);
  const world = { gltf, scene, culling, renderer, camera: new PerspectiveCamera(70, 16 / 9, 0.05, 100) };

  MathUtils.seededRandom(20);
  const between = (low, high) => MathUtils.lerp(low, high, MathUtils.seededRandom());
  const inRoom = () => (Math.floor(between(0, CELLS)) + between(0.1, 0.9)) * SIDE;
  const anywhere = () => gltf.scene.localToWorld(new Vector3(inRoom(), between(0.7, 2.4), inRoom()));
  /** Compares so many frames from random rolled cameras, after `change` for each. */
  const compare = (frames, change) => {
    const comparison = new Comparison();
    for (let frame = 0; frame < frames; frame++) {
      world.camera.position.copy(anywhere());
      world.camera.rotation.set(between(-0.4, 0.2), between(0, 7), between(0, 7), 'YXZ');
      change?.(frame);
      comparison.add(renderer, world);
    }
    return comparison;
  };
  return Object.assign(world, { between, anywhere, compare });
}
