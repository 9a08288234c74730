// What three.js and glTF-Transform make of a GLB, for comparing two that came by different ways.
import { AnimationMixer, Box3, Triangle, Vector3 } from 'three';
import { io, loadInThree } from './gltf.js';

/** The corners of each mesh's box, at rest and then at five times in each clip. Blender puts its armature before a clip's name. */
export async function posedBounds(path) {
  const { scene, animations, parser } = await loadInThree(path);
  const mixer = new AnimationMixer(scene);
  const bounds = {};
  const measure = (when) => {
    scene.updateMatrixWorld(true);
    scene.traverse((object) => {
      const node = parser.json.nodes[parser.associations.get(object)?.nodes];
      if (node?.mesh === undefined) return;
      // An OBJ has no hierarchy, so a chest is measured without its lid.
      const { children } = object;
      object.children = children.filter((child) => parser.associations.get(child)?.nodes === undefined);
      const { min, max } = new Box3().setFromObject(object, true);
      object.children = children;
      bounds[`${node.name} ${when}`] = [...min, ...max];
    });
  };
  measure('at rest');
  for (const clip of animations) {
    mixer.stopAllAction().clipAction(clip).play();
    for (const time of [0.125, 0.25, 0.5, 0.625, 0.875]) {
      mixer.setTime(time);
      measure(`${time} s into ${clip.name.replace(/^.*\|/, '').replace(/_[^_]*$/, '')}`);
    }
  }
  return bounds;
}

/** The largest difference between two tables of numbers, over the rows of the second. */
export function worstGap(table, other) {
  const gaps = Object.entries(other).flatMap(([key, row]) =>
    row.map((value, at) => Math.abs(value - table[key]?.[at])),
  );
  return Math.max(...gaps);
}

/** Of each node: where its pivot is. */
export async function pivots(path) {
  const nodes = (await io.read(path)).getRoot().listNodes();
  return Object.fromEntries(nodes.map((node) => [node.getName(), node.getWorldTranslation()]));
}

/** Of all meshes at rest, in square metres. */
export async function area(path) {
  const { scene } = await loadInThree(path);
  const triangle = new Triangle();
  let sum = 0;
  scene.updateMatrixWorld(true);
  scene.traverse((mesh) => {
    const corner = (at) =>
      mesh.getVertexPosition(mesh.geometry.index.getX(at), new Vector3()).applyMatrix4(mesh.matrixWorld);
    for (let at = 0; mesh.isMesh && at < mesh.geometry.index.count; at += 3)
      sum += triangle.set(corner(at), corner(at + 1), corner(at + 2)).getArea();
  });
  return sum;
}
