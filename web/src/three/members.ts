// The meshes that room culling looks after, and how each kind is kept from being drawn.
//
// The renderer asks every mesh `intersectsFrustum` in every pass. Answering there changes nothing that the user can
// see: not `visible`, not the layers, and not what a Raycaster hits.
import { Box3, type Frustum, Matrix4, type Mesh, type Object3D, type SkinnedMesh, Vector3 } from 'three';
import type { Level } from '../runtime/level.ts';
import type { Passes } from './passes.ts';

/** How far a mesh may be outside the box that was baked for it, in metres. */
const TOLERANCE = 0.002;
/** The skin is taken to stay within this share of its own size from its bones. */
const SKIN_REACH = 0.35;

const IDENTITY = new Matrix4();
const box = new Box3();
const point = new Vector3();

export interface Member {
  /** Before a render is culled: tells the level where the mesh is. */
  sync?(): void;
  /** After that: leaves out the instances that are not needed. */
  apply?(depth: number): void;
  /** When the render has ended. */
  restore?(): void;
  dispose(): void;
}

export interface Membership {
  level: Level;
  passes: Passes;
  /** Makes a moving member of a mesh that is no longer where it was baked. */
  track(mesh: Mesh): void;
}

export function boxOf({ geometry }: Mesh): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return geometry.boundingBox as Box3;
}

/** A number that all but surely changes when the matrix does. */
export function signatureOf({ elements: e }: Matrix4): number {
  const basis =
    e[0] * 1.1 + e[1] * 2.3 + e[2] * 3.7 + e[4] * 5.9 + e[5] * 7.3 + e[6] * 11.3 + e[8] * 13.7 + e[9] * 17.9;
  return basis * Math.SQRT2 + e[10] * 19.1 + e[12] * Math.PI + e[13] * Math.E + e[14] * Math.LN2;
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
    const now = signatureOf(mesh.matrixWorld);
    if (now === signature) return false;
    signature = now;
    const own = boxOf(mesh);
    if (own.isEmpty() || !Number.isFinite(now) || level.holds(index, own, mesh.matrixWorld, TOLERANCE)) return false;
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
  readonly #shape = new Box3();
  /** Until the level has been told where it is, it is not culled. */
  #isPlaced = false;

  constructor(mesh: Mesh, { level, passes }: Membership) {
    this.#mesh = mesh;
    this.#level = level;
    this.#shape.copy(boxOf(mesh));
    this.#index = level.add(this.#shape.isEmpty() ? { min: point, max: point } : this.#shape);
    this.#ungate = gate(mesh, (frustum) => !this.#isPlaced || passes.allows(frustum, this.#index));
  }

  sync(): void {
    const mesh = this.#mesh;
    const own = boxOf(mesh);
    this.#isPlaced = !own.isEmpty() && Number.isFinite(signatureOf(mesh.matrixWorld));
    if (!this.#isPlaced) return;
    if ('isSkinnedMesh' in mesh) this.#level.move(this.#index, IDENTITY, boxOfSkin(mesh as SkinnedMesh));
    else this.#level.move(this.#index, mesh.matrixWorld, own.equals(this.#shape) ? undefined : own);
  }

  dispose(): void {
    this.#ungate();
    this.#level.remove(this.#index);
  }
}

/** The world box around a skinned mesh, from its bones alone. */
function boxOfSkin(mesh: SkinnedMesh): Box3 {
  const { bones, boneInverses } = mesh.skeleton;
  const size = boxOf(mesh).getSize(point).length() * mesh.bindMatrix.getMaxScaleOnAxis();
  const scale = bones[0].matrixWorld.getMaxScaleOnAxis() * boneInverses[0].getMaxScaleOnAxis();
  box.makeEmpty();
  for (const bone of bones) box.expandByPoint(point.setFromMatrixPosition(bone.matrixWorld));
  const bonesSize = box.getSize(point).length();
  // A rig of few bones spans less than its skin does.
  return box.expandByScalar(Math.max(size * scale * SKIN_REACH, size * scale - bonesSize));
}
