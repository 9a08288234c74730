// The meshes that room culling looks after, and how each kind is kept from being drawn.
//
// The renderer asks every mesh `intersectsFrustum` in every pass. Answering there changes nothing that the user can
// see: not `visible`, not the layers, and not what a Raycaster hits.
import { Box3, type Frustum, Matrix4, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import type { Level } from '../runtime/level.ts';
import { boxOf, boxOfSkin, isPlaceable, signatureOf, versionOf } from './bounds.ts';
import type { Passes } from './passes.ts';

/** How far a mesh may be outside the box that was baked for it, in metres. */
const TOLERANCE = 0.002;

const IDENTITY = new Matrix4();

export interface Member {
  /** Before a render is culled: tells the level where the mesh is. */
  sync?(): void;
  /** After that: leaves out the instances that are not needed. */
  apply?(depth: number): void;
  /** After a nested render: leaves out again what `apply` did at this depth. */
  resume?(depth: number): void;
  /** When the render has ended. */
  restore?(): void;
  dispose(): void;
}

export interface Membership {
  level: Level;
  passes: Passes;
  /** What the level's objects are placed relative to. */
  root: Object3D;
  /** Makes a moving member of a mesh that is no longer where it was baked. */
  track(mesh: Mesh): void;
}

/** Puts a test before the mesh's own. Gives the function that takes it away. */
export function gate(
  mesh: Object3D & Pick<Mesh, 'intersectsFrustum'>,
  allows: (frustum: Frustum) => boolean,
): () => void {
  const own = Object.getOwnPropertyDescriptor(mesh, 'intersectsFrustum');
  const test = mesh.intersectsFrustum;
  mesh.intersectsFrustum = (frustum) => allows(frustum as Frustum) && test.call(mesh, frustum);
  return () => {
    if (own) Object.defineProperty(mesh, 'intersectsFrustum', own);
    else Reflect.deleteProperty(mesh, 'intersectsFrustum');
  };
}

/** A mesh of the sidecar. It costs nothing until it is about to be culled, and is then checked for having moved. */
export function bakedMember(mesh: Mesh, index: number, { level, passes, track }: Membership): Member {
  let signature = Number.NaN;
  const hasMoved = (): boolean => {
    const { geometry } = mesh;
    const now =
      signatureOf(mesh.matrixWorld) + geometry.id + versionOf(geometry) + (geometry.boundingSphere?.radius ?? 0);
    if (now === signature) return false;
    signature = now;
    const own = boxOf(mesh);
    if (!isPlaceable(own, mesh.matrixWorld) || level.holds(index, own, mesh.matrixWorld, TOLERANCE)) return false;
    track(mesh);
    return true;
  };
  return { dispose: gate(mesh, (frustum) => passes.allows(frustum, index) || hasMoved()) };
}

export class MovingMember implements Member {
  readonly #mesh: Mesh;
  readonly #level: Level;
  readonly #index: number;
  readonly #ungate: () => void;
  /** The box that the level has for it. */
  readonly #shape: Box3;
  /** Until the level has been told where it is, it is not culled. */
  #isPlaced = false;

  constructor(mesh: Mesh, { level, passes }: Membership) {
    this.#mesh = mesh;
    this.#level = level;
    this.#shape = isPlaceable(boxOf(mesh), IDENTITY) ? boxOf(mesh) : new Box3(new Vector3(), new Vector3());
    this.#index = level.add(this.#shape);
    this.#ungate = gate(mesh, (frustum) => !this.#isPlaced || passes.allows(frustum, this.#index));
  }

  sync(): void {
    const mesh = this.#mesh;
    const isSkinned = 'isSkinnedMesh' in mesh;
    const shape = isSkinned ? boxOfSkin(mesh as SkinnedMesh) : boxOf(mesh);
    const matrix = isSkinned ? IDENTITY : mesh.matrixWorld;
    this.#isPlaced = isPlaceable(shape, matrix);
    if (this.#isPlaced) this.#level.move(this.#index, matrix, shape.equals(this.#shape) ? undefined : shape);
  }

  dispose(): void {
    this.#ungate();
    this.#level.remove(this.#index);
  }
}
