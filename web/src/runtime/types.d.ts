// Room culling for a running game, from a sidecar. Lengths are in metres, with Y up. A bad argument is an error that names it.

export type Point = readonly [x: number, y: number, z: number] | { x: number; y: number; z: number };

/** 16 numbers, column by column, or a `Matrix4` of three.js. */
export type Matrix = ArrayLike<number> | { elements: ArrayLike<number> };

export interface Box {
  min: Point;
  max: Point;
}

/** A perspective camera with no near or far plane. */
export interface LookingCamera {
  eye: Point;
  /** Any point that it looks at. */
  target: Point;
  /** The direction of the top of its view. The default is Y. */
  up?: Point;
  /** From the top of the view to its bottom, in degrees. The default is 60. */
  fov?: number;
  /** Width over height. The default is 16 / 9. */
  aspect?: number;
}

/** Any camera that looks along its own −Z: perspective or orthographic, off-axis too. */
export interface MatrixCamera {
  /** From the world to the camera. In three.js it is `matrixWorldInverse`. */
  view: Matrix;
  projection: Matrix;
  /** Whether the projection's depth runs from 0 to 1, as in WebGPU or with reversed depth, and not from −1 to 1. */
  zeroToOne?: boolean;
}

export type Camera = LookingCamera | MatrixCamera;

/** One camera, or up to eight that share a query, such as two eyes. */
export type Cameras = Camera | readonly Camera[];

export type Light = (
  | {
      /** The direction in which the light of a sun travels. */
      direction: Point;
    }
  | {
      /** Of a point light or a spot light. */
      position: Point;
      /** How far its light reaches. The default is no limit. */
      range?: number;
      /** The angle by which its shadow map blurs an edge, in radians. The default is 0.01. */
      spread?: number;
    }
) & {
  /** The distance by which its shadow map blurs or shifts an edge. The default is 0.1. */
  margin?: number;
};

export interface Portal {
  readonly name: string;
  /** The names of its two rooms, in which null is the outside. It is empty if the portal joins nothing. */
  readonly rooms: readonly (string | null)[];
  /** Its outline, in the space of the level's file. */
  readonly corners: readonly (readonly [x: number, y: number, z: number])[];
  readonly open: boolean;
}

/** What every level can do, whether it was loaded from a sidecar or opened from its file. */
export interface LiveLevel {
  readonly portals: readonly Portal[];
  /** Opens or shuts the portal at an index of `portals`. A door that fills it is still drawn, from both sides. */
  setOpen(index: number, open: boolean): void;
  /** The name of the innermost room that holds a point, or null outside. */
  roomAt(point: Point): string | null;
  /** The indices of the objects that a camera draws, in order. */
  drawn(camera: Cameras): Uint32Array;
  /** The indices of the objects whose shadows from a light may fall on what a camera sees, in order. */
  casters(camera: Cameras, light: Light): Uint32Array;
  /**
   * Gives an object a new world matrix. From then on it belongs to every room that its box touches, and in none it is
   * drawn whenever it is in the frustum. `box` stands in for its own box this once, as for a skinned mesh.
   */
  move(index: number, matrix: Matrix, box?: Box): void;
  /** Adds a moving object, with its box in its own space. Its index may be that of one that was removed. */
  add(object: Box & { name?: string }, matrix?: Matrix): number;
  /** The other objects keep their indices. */
  remove(index: number): void;
  /** Gives back its wasm memory. A call after that throws. */
  close(): void;
}

export interface RuntimeLevel extends LiveLevel {
  /** The index among the glTF's nodes of each object in the sidecar. */
  readonly nodes: Uint32Array;
  /** What `drawn` finds, with nothing allocated: it gives a count, and leaves that many indices in `results`. */
  cull(camera: Cameras): number;
  /** What `casters` finds for the camera of the last query, in the manner of `cull`. */
  cullCasters(light: Light): number;
  /** It is a view of wasm memory, so read it before the next call on any level. */
  readonly results: Uint32Array;
  /** The names of the rooms that the last query drew. */
  visibleRooms(): string[];
  /** Sets the level's own world matrix. Objects that have moved go along with it until they move again. */
  setTransform(matrix: Matrix): void;
}

/** A URL, the file's bytes, or in Node a path. */
export type Sidecar = string | URL | ArrayBuffer | Uint8Array | Blob;

export function loadLevel(sidecar: Sidecar): Promise<RuntimeLevel>;
