// The box of a mesh, and telling cheaply whether it has moved.
import { Box3, type BufferGeometry, type Matrix4, type Mesh, type SkinnedMesh, Sphere, Vector3 } from 'three';

interface KnownBox {
  box: Box3;
  /** What the geometry had when the box was worked out. */
  position: unknown;
  version: number;
  sphere: Sphere;
}

const known = new WeakMap<BufferGeometry, KnownBox>();
const around = new Sphere();

/** It goes up whenever the vertices change. */
export function versionOf({ attributes: { position } }: BufferGeometry): number {
  if (!position) return 0;
  return 'data' in position ? position.data.version : position.version;
}

/** In the mesh's own space. It follows the vertices, and a bounding sphere that was enlarged for a vertex shader. */
export function boxOf({ geometry }: Mesh): Box3 {
  const { position } = geometry.attributes;
  const sphere = geometry.boundingSphere;
  const before = known.get(geometry);
  const hasSameVertices = before?.position === position && before?.version === versionOf(geometry);
  if (before && hasSameVertices && (!sphere || sphere.equals(before.sphere))) return before.box;

  if (!geometry.boundingBox || (before && !hasSameVertices)) geometry.computeBoundingBox();
  const box = new Box3().copy(geometry.boundingBox as Box3);
  box.getBoundingSphere(around);
  if (sphere && sphere.center.distanceTo(around.center) + sphere.radius > around.radius * 1.001) {
    sphere.getBoundingBox(box);
  }
  known.set(geometry, { box, position, version: versionOf(geometry), sphere: sphere?.clone() ?? new Sphere() });
  return box;
}

/** Whether a box can be placed by a matrix. One that holds nothing, or a number that is not finite, cannot. */
export function isPlaceable({ min, max }: Box3, matrix: Matrix4): boolean {
  const size = max.x - min.x + (max.y - min.y) + (max.z - min.z);
  return size >= 0 && Number.isFinite(size + signatureOf(matrix));
}

/** Irrational and unrelated, so that no ordinary change to a matrix leaves the sum as it was. */
const WEIGHTS = Float64Array.from([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47], Math.sqrt);

/** One number that stands for a matrix, where a copy for each mesh would take too much memory. */
export function signatureOf({ elements }: Matrix4): number {
  let sum = 0;
  for (let index = 0; index < WEIGHTS.length; index++) sum += elements[index] * WEIGHTS[index];
  return sum;
}

/** The skin is taken to stay within this share of its own size from its bones. */
const SKIN_REACH = 0.35;
const skinBox = new Box3();
const point = new Vector3();

/** The world box around a skinned mesh, from its bones alone. It is valid until the next call. */
export function boxOfSkin(mesh: SkinnedMesh): Box3 {
  const { bones, boneInverses } = mesh.skeleton;
  if (bones.length === 0) return skinBox.makeEmpty();
  const size = boxOf(mesh).getSize(point).length() * mesh.bindMatrix.getMaxScaleOnAxis();
  const scale = bones[0].matrixWorld.getMaxScaleOnAxis() * boneInverses[0].getMaxScaleOnAxis();
  skinBox.makeEmpty();
  for (const bone of bones) skinBox.expandByPoint(point.setFromMatrixPosition(bone.matrixWorld));
  const bonesSize = skinBox.getSize(point).length();
  // A rig of few bones spans less than its skin does.
  return skinBox.expandByScalar(Math.max(size * scale * SKIN_REACH, size * scale - bonesSize));
}
