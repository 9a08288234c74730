// Any camera as the numbers that wasm takes: a view matrix, a projection matrix, and 1 if depth runs from 0 to 1.
import { refuse, requireKeys, requireObject, writeMatrix, writePoint } from './arguments.ts';
import type { Camera, LookingCamera, MatrixCamera } from './types.d.ts';

export const CAMERA_LENGTH = 33;

const LOOKING_KEYS = ['eye', 'target', 'up', 'fov', 'aspect'];
const MATRIX_KEYS = ['view', 'projection', 'zeroToOne'];
/** A camera that looks within this many radians of straight up or down, and has no `up`, has X to its right. */
const VERTICAL = 0.01;
/** The near plane of a camera that gives none. The culling does not use one that is this close. */
const NEAR = 0.001;

const eye = new Float64Array(3);
const right = new Float64Array(3);
const up = new Float64Array(3);
const back = new Float64Array(3);

export function writeCamera(camera: Camera, out: Float32Array, start: number): void {
  requireObject(camera, 'camera');
  if ('view' in camera || 'projection' in camera) writeMatrixCamera(camera as MatrixCamera, out, start);
  else writeLookingCamera(camera, out, start);
}

function writeMatrixCamera(camera: MatrixCamera, out: Float32Array, start: number): void {
  requireKeys(camera, 'camera', MATRIX_KEYS);
  const { view, projection, zeroToOne = false } = camera;
  if (typeof zeroToOne !== 'boolean') refuse(zeroToOne, 'camera.zeroToOne', 'true or false');
  writeMatrix(view, 'camera.view', out, start);
  writeMatrix(projection, 'camera.projection', out, start + 16);
  out[start + 32] = Number(zeroToOne);
}

function writeLookingCamera(camera: LookingCamera, out: Float32Array, start: number): void {
  requireKeys(camera, 'camera', LOOKING_KEYS);
  const { fov = 60, aspect = 16 / 9 } = camera;
  if (!(Number.isFinite(fov) && fov > 0 && fov < 180)) refuse(fov, 'camera.fov', 'from 0 to 180 degrees');
  if (!(Number.isFinite(aspect) && aspect > 0)) refuse(aspect, 'camera.aspect', 'a number over 0');
  findAxes(camera);

  out.fill(0, start, start + CAMERA_LENGTH);
  for (let row = 0; row < 3; row++) {
    const axis = row === 0 ? right : row === 1 ? up : back;
    for (let column = 0; column < 3; column++) out[start + 4 * column + row] = axis[column];
    out[start + 12 + row] = -dot(axis, eye);
  }
  out[start + 15] = 1;

  // A perspective projection whose far plane is at infinity.
  const projection = start + 16;
  const focalLength = 1 / Math.tan((fov * Math.PI) / 360);
  out[projection] = focalLength / aspect;
  out[projection + 5] = focalLength;
  out[projection + 10] = -1;
  out[projection + 11] = -1;
  out[projection + 14] = -2 * NEAR;
}

/** Sets `eye`, `right`, `up` and `back`. */
function findAxes(camera: LookingCamera): void {
  writePoint(camera.eye, 'camera.eye', eye, 0);
  writePoint(camera.target, 'camera.target', back, 0);
  for (let axis = 0; axis < 3; axis++) back[axis] = eye[axis] - back[axis];
  if (normalise(back) === 0) throw new RangeError("A camera's eye and target are the same point.");

  if (camera.up === undefined) up.fill(0)[1] = 1;
  else writePoint(camera.up, 'camera.up', up, 0);
  if (normalise(up) === 0) throw new RangeError('camera.up must be a direction, and cannot be of no length.');
  cross(up, back, right);
  // three.js keeps its `up` when it looks straight down, so this is no error.
  if (normalise(right) < (camera.up === undefined ? VERTICAL : 1e-9)) {
    const across = Math.abs(back[0]) < 0.9 ? 0 : 2;
    for (let axis = 0; axis < 3; axis++) right[axis] = Number(axis === across) - back[axis] * back[across];
    normalise(right);
  }
  cross(back, right, up);
}

const dot = (a: Float64Array, b: Float64Array): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function cross(a: Float64Array, b: Float64Array, out: Float64Array): void {
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

/** Gives the length that it had. */
function normalise(vector: Float64Array): number {
  const length = Math.sqrt(dot(vector, vector));
  for (let axis = 0; axis < 3; axis++) vector[axis] /= length;
  return length;
}
