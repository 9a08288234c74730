// Hides meshes from cameras, shadows and ray casts by taking them out of every layer. `visible` stays the user's own.
import type { Object3D } from 'three';

/** For each hidden mesh: the layers that it had, and all that have hidden it. */
const hidden = new WeakMap<Object3D, { mask: number; by: Set<object> }>();

/** A mesh shows again once nothing hides it. A layer that it was put in meanwhile is kept. */
export function setHidden(mesh: Object3D, isHidden: boolean, by: object): void {
  const state = hidden.get(mesh) ?? { mask: 0, by: new Set() };
  hidden.set(mesh, state);
  if (isHidden) state.by.add(by);
  else state.by.delete(by);
  const mask = state.mask | mesh.layers.mask;
  state.mask = state.by.size > 0 ? mask : 0;
  mesh.layers.mask = state.by.size > 0 ? 0 : mask;
}
