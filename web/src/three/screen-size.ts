// Choosing a LOD by size on screen, for meshes and for plants.
import { type Camera, type Matrix4, Vector3 } from 'three';
import { refuse, requireKeys, requireObject } from '../runtime/arguments.ts';
import type { LodOptions } from './types.d.ts';

const SCREEN_SIZES = [0.25, 0.1, 0.04];
/** For what no render has given a LOD yet. */
export const NO_LOD = 255;

export class LodRule {
  readonly hysteresis: number;
  readonly #screenSizes: number[];

  /** `others` are the further options that the caller knows. */
  constructor(options: LodOptions, others: string[] = []) {
    requireObject(options, 'options');
    requireKeys(options, 'options', ['screenSizes', 'hysteresis', ...others]);
    const { screenSizes = SCREEN_SIZES, hysteresis = 0.1 } = options;
    const isFalling = (size: number, index: number): boolean =>
      Number.isFinite(size) && size > 0 && !(size > screenSizes[index - 1]);
    if (!Array.isArray(screenSizes) || screenSizes.length === 0 || !screenSizes.every(isFalling)) {
      refuse(screenSizes, 'options.screenSizes', 'a list of numbers over 0, from the largest down');
    }
    if (!(hysteresis >= 0 && hysteresis < 1)) refuse(hysteresis, 'options.hysteresis', 'a number from 0 to under 1');
    this.#screenSizes = screenSizes;
    this.hysteresis = hysteresis;
  }

  /** The size below which each of so many LODs gives way. The last gives way to nothing, at `minSize`. */
  thresholds(lods: number, minSize: number): number[] {
    const sizes = this.#screenSizes;
    const sizeOf = (lod: number): number => sizes[lod] ?? sizes[sizes.length - 1] / 2 ** (lod + 1 - sizes.length);
    return Array.from({ length: lods }, (_, lod) => (lod === lods - 1 ? minSize : Math.max(sizeOf(lod), minSize)));
  }

  /** It is the number of thresholds if the size is below them all. */
  choose(size: number, thresholds: number[], before: number): number {
    const slack = before === NO_LOD ? 0 : this.hysteresis;
    let lod = 0;
    while (lod < thresholds.length && size < thresholds[lod] * (lod < before ? 1 + slack : 1 - slack)) lod++;
    return lod;
  }
}

/** How large spheres are for one camera. */
export class ScreenScale {
  readonly eye = new Vector3();
  #scale = 1;
  #isOrthographic = false;

  /** `toLocal` is from the world to the space that the spheres are in, if that is another. */
  setCamera({ matrixWorld, projectionMatrix }: Camera, toLocal?: Matrix4): void {
    this.eye.setFromMatrixPosition(matrixWorld);
    if (toLocal) this.eye.applyMatrix4(toLocal);
    this.#isOrthographic = projectionMatrix.elements[11] === 0;
    const shrink = toLocal && this.#isOrthographic ? toLocal.getMaxScaleOnAxis() : 1;
    this.#scale = Math.abs(projectionMatrix.elements[5]) / shrink;
  }

  /** The share of the view's height that a sphere fills. It does not change as the camera turns. */
  sizeOf(radius: number, distance: number): number {
    return (radius * this.#scale) / (this.#isOrthographic ? 1 : distance);
  }
}

/** The LODs of a list for each camera, so that a mirror or a map does not disturb the main view's hysteresis. */
export class LodMemory {
  readonly #byCamera = new WeakMap<Camera, Uint8Array>();
  readonly #count: number;

  constructor(count: number) {
    this.#count = count;
  }

  of(camera: Camera): Uint8Array {
    let lods = this.#byCamera.get(camera);
    if (!lods) {
      lods = new Uint8Array(this.#count).fill(NO_LOD);
      this.#byCamera.set(camera, lods);
    }
    return lods;
  }
}
