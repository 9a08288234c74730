// A level in runtime.wasm. Arguments are written straight into its memory, and results are read from there.
import init, * as wasm from '../generated/runtime.js';
import { notNegative, refuse, requireKeys, requireObject, writeMatrix, writePoint } from './arguments.ts';
import { CAMERA_LENGTH, writeCamera } from './camera.ts';
import { compileModule, readSidecar } from './loading.ts';
import type { Box, Camera, Cameras, Light, Matrix, Point, Portal, RuntimeLevel, Sidecar } from './types.d.ts';

export const MAX_CAMERAS = 8;
/** Each camera is followed by the room of its eye. */
const CAMERA_STRIDE = CAMERA_LENGTH + 1;
/** For the room of an eye, which the culler is to find. The outside is −1. */
const ANY_ROOM = -2;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const SUN_KEYS = ['direction', 'margin'];
const LAMP_KEYS = ['position', 'range', 'spread', 'margin'];

/** Gives the index of the room of a camera's eye, or −1 outside. The camera is as `writeCamera` wrote it. */
export type EyeRoomFinder = (camera: Float32Array) => number;

let started: Promise<WebAssembly.Memory> | undefined;

function start(): Promise<WebAssembly.Memory> {
  started ??= compileModule(new URL('./runtime.wasm', import.meta.url), 'runtime')
    .then((module) => init({ module_or_path: module }))
    .then(
      ({ memory }) => memory,
      (error: unknown) => {
        started = undefined;
        throw error;
      },
    );
  return started;
}

export class Level implements RuntimeLevel {
  readonly nodes: Uint32Array;
  readonly roomNames: string[];
  readonly portals: Portal[];
  readonly #memory: WebAssembly.Memory;
  readonly #findEyeRoom: EyeRoomFinder | undefined;
  #level: wasm.Level | undefined;
  #inputView = new Float32Array();
  #resultsView = new Uint32Array();
  #objectCount: number;

  private constructor(level: wasm.Level, memory: WebAssembly.Memory, findEyeRoom?: EyeRoomFinder) {
    this.#level = level;
    this.#memory = memory;
    this.#findEyeRoom = findEyeRoom;
    this.nodes = level.nodes();
    this.#objectCount = this.nodes.length;
    this.roomNames = level.roomNames();
    this.portals = level.portalNames().map((name, index) => this.#describePortal(name, index));
  }

  static async load(sidecar: Sidecar, findEyeRoom?: EyeRoomFinder): Promise<Level> {
    const [memory, bytes] = await Promise.all([start(), readSidecar(sidecar)]);
    return new Level(new wasm.Level(bytes), memory, findEyeRoom);
  }

  /** One more than the highest index that an object has had. */
  get objectCount(): number {
    return this.#objectCount;
  }

  get results(): Uint32Array {
    const start = this.#open.results();
    const view = this.#resultsView;
    if (start !== 0 && (view.byteOffset !== start || view.length !== this.#objectCount)) {
      this.#resultsView = new Uint32Array(this.#memory.buffer, start, this.#objectCount);
    }
    return this.#resultsView;
  }

  cull(camera: Cameras): number {
    const count = Array.isArray(camera) ? camera.length : 1;
    if (count < 1 || count > MAX_CAMERAS) refuse(camera, 'camera', `one camera, or a list of 1 to ${MAX_CAMERAS}`);
    const input = this.#input;
    for (let index = 0; index < count; index++) {
      const start = index * CAMERA_STRIDE;
      try {
        writeCamera(Array.isArray(camera) ? camera[index] : (camera as Camera), input, start);
      } catch (error) {
        throw aboutCamera(error as Error, camera, index);
      }
      input[start + CAMERA_LENGTH] = this.#findEyeRoom?.(input.subarray(start, start + CAMERA_LENGTH)) ?? ANY_ROOM;
    }
    const found = this.#open.cull(count);
    if (found >= 0) return found;
    throw aboutCamera(
      new RangeError('camera.view and camera.projection are not those of a camera.'),
      camera,
      -1 - found,
    );
  }

  cullCasters(light: Light): number {
    requireObject(light, 'light');
    const input = this.#input;
    const margin = notNegative(light.margin, 'light.margin', 0.1);
    if ('direction' in light) {
      requireKeys(light, 'light', SUN_KEYS);
      writePoint(light.direction, 'light.direction', input, 0);
      if (input[0] === 0 && input[1] === 0 && input[2] === 0) refuse(light, 'light.direction', 'of some length');
      return this.#open.cullCasters(true, 0, margin, 0);
    }
    requireKeys(light, 'light', LAMP_KEYS);
    writePoint(light.position, 'light.position', input, 0);
    const range = notNegative(light.range, 'light.range', Number.POSITIVE_INFINITY);
    return this.#open.cullCasters(false, range, margin, notNegative(light.spread, 'light.spread', 0.01));
  }

  drawn(camera: Cameras): Uint32Array {
    const count = this.cull(camera);
    return this.results.slice(0, count);
  }

  casters(camera: Cameras, light: Light): Uint32Array {
    this.cull(camera);
    const count = this.cullCasters(light);
    return this.results.slice(0, count);
  }

  visibleRooms(): string[] {
    return Array.from(this.#open.visibleRooms(), (room) => this.roomNames[room]);
  }

  roomAt(point: Point): string | null {
    writePoint(point, 'point', this.#input, 0);
    return this.roomNames[this.#open.roomAt()] ?? null;
  }

  setOpen(index: number, open: boolean): void {
    const level = this.#open;
    if (!isIndex(index, this.portals.length)) {
      refuse(index, 'index', `that of one of the level's ${this.portals.length} portals`);
    }
    if (typeof open !== 'boolean') refuse(open, 'open', 'true or false');
    level.setOpen(index, open);
  }

  setTransform(matrix: Matrix): void {
    writeMatrix(matrix, 'matrix', this.#input, 0);
    if (!this.#open.setTransform()) refuse(matrix, 'matrix', 'one that has an inverse');
  }

  add(object: Box, matrix: Matrix = IDENTITY): number {
    this.#writePlacedBox(object, 'object', matrix);
    const index = this.#open.addObject();
    this.#objectCount = Math.max(this.#objectCount, index + 1);
    return index;
  }

  move(index: number, matrix: Matrix, box?: Box): void {
    if (box === undefined) writeMatrix(matrix, 'matrix', this.#input, 0);
    else this.#writePlacedBox(box, 'box', matrix);
    const level = this.#open;
    const isKnown = isIndex(index, this.#objectCount);
    if (!(isKnown && (box ? level.setObjectBounds(index) : level.moveObject(index)))) refuseObject(index);
  }

  remove(index: number): void {
    const level = this.#open;
    if (!(isIndex(index, this.#objectCount) && level.removeObject(index))) refuseObject(index);
  }

  /** Whether a box under a world matrix lies within the object's own, give or take `tolerance`. */
  holds(index: number, box: Box, matrix: Matrix, tolerance: number): boolean {
    this.#writePlacedBox(box, 'box', matrix);
    return this.#open.objectHolds(index, tolerance);
  }

  close(): void {
    this.#level?.free();
    this.#level = undefined;
  }

  get #open(): wasm.Level {
    if (!this.#level) throw new Error('This level is closed.');
    return this.#level;
  }

  /** A view of wasm memory loses its length when that grows. */
  get #input(): Float32Array {
    const level = this.#open;
    if (this.#inputView.length === 0) {
      this.#inputView = new Float32Array(this.#memory.buffer, level.input(), MAX_CAMERAS * CAMERA_STRIDE);
    }
    return this.#inputView;
  }

  #writePlacedBox(box: Box, name: 'box' | 'object', matrix: Matrix): void {
    const input = this.#input;
    requireObject(box, name);
    writeMatrix(matrix, 'matrix', input, 0);
    writePoint(box.min, name === 'box' ? 'box.min' : 'object.min', input, 16);
    writePoint(box.max, name === 'box' ? 'box.max' : 'object.max', input, 19);
    if (input[16] > input[19] || input[17] > input[20] || input[18] > input[21]) {
      throw new RangeError(`${name}.min must be nowhere above ${name}.max.`);
    }
  }

  #describePortal(name: string, index: number): Portal {
    const numbers = this.#open.portalCorners(index);
    const corner = (_: unknown, at: number): [number, number, number] => [
      numbers[3 * at],
      numbers[3 * at + 1],
      numbers[3 * at + 2],
    ];
    const isOpen = (): boolean => this.#open.isOpen(index);
    return {
      name,
      rooms: Array.from(this.#open.portalRooms(index), (room) => this.roomNames[room] ?? null),
      corners: Array.from({ length: numbers.length / 3 }, corner),
      get open() {
        return isOpen();
      },
    };
  }
}

const isIndex = (index: number, count: number): boolean => Number.isInteger(index) && index >= 0 && index < count;

function refuseObject(index: number): never {
  refuse(index, 'index', 'that of an object of the level');
}

/** Has an error say which camera of a list it is about. */
function aboutCamera(error: Error, cameras: Cameras, index: number): Error {
  if (Array.isArray(cameras)) error.message = error.message.replace(/(?<!a )\bcamera\b(?!')/gi, `camera[${index}]`);
  return error;
}
