// Cullery in a three.js scene that `WebGLRenderer` draws. Each part follows the camera of every render by itself, and
// none changes an object's `visible`. A bad argument is an error that names it.
import type { Group, Object3D, Scene } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import type { Point, Portal, Sidecar } from '../runtime/types.d.ts';

export interface Disposable {
  /** Leaves the scene as it would be without it, and gives back its memory. */
  dispose(): void;
}

export interface RoomCulling extends Disposable {
  /** While it is false, three.js draws all that is in the frustum. */
  enabled: boolean;
  readonly portals: readonly Portal[];
  /** Opens or shuts the portal at an index of `portals`. A door that fills it is still drawn, from both sides. */
  setOpen(index: number, open: boolean): void;
  /** The name of the innermost room that holds a point of the world, or null outside. */
  roomAt(point: Point): string | null;
  /** The names of the rooms that the last render drew. */
  visibleRooms(): string[];
  /**
   * Culls the meshes under an object too, wherever they move. An `InstancedMesh` or a `BatchedMesh` is culled instance
   * by instance. The level's own meshes need no such call, even if they move.
   */
  add(object: Object3D): void;
  /** Stops culling the meshes under an object. Call it for what leaves the scene for good. */
  remove(object: Object3D): void;
}

/** Culls a level by its rooms, in the scene that shows it. The sidecar must be of the file that `gltf` was loaded from. */
export function cullRooms(scene: Scene, gltf: GLTF, sidecar: Sidecar): Promise<RoomCulling>;

export interface LodOptions {
  /**
   * LOD n gives way to the next when its bounding sphere is less than `screenSizes[n]` of the view's height. The
   * default is 0.25, 0.1 and 0.04, and then halves. A file's own `MSFT_screencoverage` comes before both.
   */
  screenSizes?: number[];
  /** A size must pass a threshold by this share before the LOD changes. The default is 0.1. */
  hysteresis?: number;
}

export interface Lods extends Disposable {
  /** The LOD that the last render drew of the object that is LOD 0. Past its last, nothing was drawn. */
  lodOf(object: Object3D): number | undefined;
}

/** Draws one LOD of each chain in a file: of its `MSFT_lod` nodes, and of its siblings from `Name_LOD0` on.
 * `model` is a clone of `gltf.scene`, for a further copy from one file. */
export function switchLods(scene: Scene, gltf: GLTF, options?: LodOptions & { model?: Object3D }): Promise<Lods>;

export interface PlantingOptions extends LodOptions {
  /** The export “Plant models”, which has the LODs. Without it, every plant has its finest. */
  models?: GLTF;
  /** A plant that is less than this share of the view's height is not drawn. The default is 0.004. */
  minScreenSize?: number;
  /** Both are true by default. */
  castShadow?: boolean;
  receiveShadow?: boolean;
}

export interface Planting extends Disposable {
  /** It is in the scene, and holds one `InstancedMesh` for each material of each LOD of each model. */
  readonly group: Group;
  /** How many plants there are, and how many the last render drew or had cast a shadow. */
  readonly count: number;
  readonly drawn: number;
}

/** Adds the plants of the export “GLB, instanced” to a scene, in place of `plants.scene`. */
export function createPlanting(scene: Scene, plants: GLTF, options?: PlantingOptions): Promise<Planting>;

export interface Garment {
  readonly name: string;
  readonly slot: string;
  readonly layer: number;
  readonly worn: boolean;
}

export interface Wardrobe extends Disposable {
  readonly garments: readonly Garment[];
  /** Puts a garment on or takes it off, and hides or shows what lies under it. */
  wear(name: string, worn: boolean): void;
}

/** The clothes of a swappable export. `model` is a clone of `gltf.scene`, for a further character from one file. */
export function wardrobeOf(gltf: GLTF, model?: Object3D): Promise<Wardrobe>;
