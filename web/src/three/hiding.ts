// Hides meshes from cameras, shadows and ray casts, by having them fail every layer test. `visible` and the layers
// themselves stay the user's own.
import type { Object3D } from 'three';

/** For each mesh, all that have hidden it. */
const hiders = new WeakMap<Object3D, Set<object>>();

const never = (): boolean => false;

/** A mesh shows again once nothing hides it. */
export function setHidden(mesh: Object3D, isHidden: boolean, by: object): void {
  const all = hiders.get(mesh) ?? new Set();
  hiders.set(mesh, all);
  if (isHidden) all.add(by);
  else all.delete(by);
  if (all.size > 0) mesh.layers.test = never;
  else Reflect.deleteProperty(mesh.layers, 'test');
}
