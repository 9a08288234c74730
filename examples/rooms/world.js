// The scene. three.js draws it, and the lines that mention `culling` are all that Cullery needs.
import { cullRooms } from 'cullery/three';
import { AmbientLight, Color, MeshLambertMaterial, PerspectiveCamera, Scene } from 'three';
import { hangDoors } from './doors.js';
import { Lantern } from './lantern.js';

/**
 * @param {import('three/addons/loaders/GLTFLoader.js').GLTF} gltf
 * @param {string | Blob} sidecar
 */
export async function createWorld(gltf, sidecar) {
  const scene = new Scene().add(gltf.scene, new AmbientLight('#aab4ff', 1.1));
  scene.background = new Color('#0b1020');
  const culling = await cullRooms(scene, gltf, sidecar);

  // The keep's light is baked into its colours. It needs a material that the lantern can light too.
  const lit = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
  gltf.scene.traverse((each) => {
    if (!each.isMesh) return;
    Object.assign(each, { castShadow: true, receiveShadow: true });
    if (each.material.isMeshBasicMaterial && each.material.vertexColors) each.material = lit;
  });

  const doors = hangDoors(gltf.scene, culling);
  const lantern = new Lantern();
  culling.add(lantern);
  scene.add(lantern).updateMatrixWorld();
  const camera = new PerspectiveCamera(70, 16 / 9, 0.08, 200);
  camera.rotation.order = 'YXZ';
  return { scene, level: gltf.scene, camera, culling, doors, lantern };
}
