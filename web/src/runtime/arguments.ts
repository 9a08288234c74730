// Checks that run on every frame, and so allocate nothing unless they fail. Each `name` is a path from an argument.
import type { Matrix, Point } from './types.d.ts';

export function refusal(value: unknown, name: string, wanted: string): string {
  if (typeof value === 'object' && value !== null) return `${name} must be ${wanted}.`;
  const shown = typeof value === 'string' ? `“${value}”` : String(value);
  return `${name} must be ${wanted}, and cannot be ${shown}.`;
}

export function refuse(value: unknown, name: string, wanted: string): never {
  if (value === undefined) throw new TypeError(`${name} is missing.`);
  throw new (typeof value === 'number' ? RangeError : TypeError)(refusal(value, name, wanted));
}

export function requireObject(value: unknown, name: string): void {
  if (typeof value !== 'object' || value === null) refuse(value, name, 'an object');
}

/** Refuses a key that is not `known`, which is most likely misspelt. */
export function requireKeys(value: object, name: string, known: readonly string[]): void {
  for (const key in value) {
    if (!known.includes(key)) throw new TypeError(`There is no ${name}.${key}. Use ${known.join(', ')}.`);
  }
}

/** Infinity is allowed only as a default. */
export function notNegative(value: number | undefined, name: string, fallback: number): number {
  if (value === undefined || value === fallback) return fallback;
  return Number.isFinite(value) && value >= 0 ? value : refuse(value, name, 'a number from 0 up');
}

/** Writes three numbers from `out[start]` on. */
export function writePoint(point: Point, name: string, out: Float32Array | Float64Array, start: number): void {
  const isNamed = typeof point === 'object' && point !== null && 'x' in point;
  if (!isNamed && (point as ArrayLike<number> | undefined)?.length !== 3) refuse(point, name, 'a list of 3');
  for (let axis = 0; axis < 3; axis++) {
    const value = isNamed ? (axis === 0 ? point.x : axis === 1 ? point.y : point.z) : point[axis];
    if (!isFloat(value)) refuse(value, isNamed ? `${name}.${'xyz'[axis]}` : `${name}[${axis}]`, 'a number');
    out[start + axis] = value;
  }
}

/** Writes 16 numbers from `out[start]` on. */
export function writeMatrix(matrix: Matrix, name: string, out: Float32Array, start: number): void {
  const elements = (matrix as { elements?: ArrayLike<number> } | undefined)?.elements ?? (matrix as ArrayLike<number>);
  if (elements?.length !== 16) refuse(matrix, name, 'a list of 16 numbers');
  for (let index = 0; index < 16; index++) {
    const value = elements[index];
    if (!isFloat(value)) refuse(value, `${name}[${index}]`, 'a number');
    out[start + index] = value;
  }
}

/** Whether it is still finite as a 32-bit float. */
const isFloat = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) < 3e38;
