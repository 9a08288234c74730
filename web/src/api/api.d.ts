// The five systems with no renderer, in a page, a worker or Node. Lengths are in metres, with Y up.
// An option that is unknown or out of range is an error that names it. Results may gain fields, and their unions members.
import type { Camera, Cameras, LiveLevel, Point } from '../runtime/types.d.ts';

export type {
  Box,
  Camera,
  Cameras,
  Light,
  LookingCamera,
  Matrix,
  MatrixCamera,
  Point,
  Portal,
} from '../runtime/types.d.ts';

/** A URL, a `File`, or in Node a path. Side files are found beside a URL or a path, and among `sideFiles` for a `File`. */
export type Input = string | URL | File;

export interface Problem {
  code: string;
  severity: 'error' | 'warning' | 'notice';
  /** The names of what it is about. */
  subjects: string[];
  message: string;
}

export interface OpenOptions {
  /** The buffers, textures or masters of an input that is a `File`. */
  sideFiles?: File[];
  /** Hears what is being done, and the share of that which is done. */
  onProgress?: (stage: string, done: number) => void;
}

/** Holds wasm memory, which garbage collection is slow to give back. A call after `close` throws. */
export interface Closable {
  close(): void;
}

export interface MaskOptions extends OpenOptions {
  /** Garments in files of their own. */
  garments?: Input[];
  /** Animation from other files: FBX, GLB or VRMA. The masks hold through it, and it is not exported. */
  clips?: Input[];
  /** The meshes to split into parts, besides those that are found to hold both skin and clothes. */
  split?: Record<string, 'material' | 'piece'>;
  /** The meshes that are skin. Without it they are guessed. */
  body?: string[];
  /** The layers of garments, from 0 to 10, by the names of their meshes. */
  layers?: Record<string, number>;
  /** Whether a garment's rest pose is as its artist meant, or clips. Without it, the geometry decides. */
  fits?: Record<string, 'auto' | 'finished' | 'clipping'>;
  /** `poses`, which is the default, holds in motion. `probes` is quicker, and holds for the rest pose. */
  method?: 'poses' | 'probes';
}

export interface MaskedMesh {
  /** Its index among the glTF's nodes. Those of garment files follow the model's own. */
  node: number;
  /** The numbers of its hidden triangles, counted through its primitives in their order. */
  hidden: Uint32Array;
}

export interface MaskedCharacter {
  meshes: MaskedMesh[];
  triangles: number;
  /** By masks. */
  hidden: number;
  /** Those of meshes that are not worn. */
  takenOff: number;
  /** Both of those. */
  removed: number;
  problems: Problem[];
  /** The character without its hidden triangles. */
  toGlb(): Promise<Blob>;
}

/** Finds the triangles that a character's clothes cover. */
export function maskCharacter(model: Input, options?: MaskOptions): Promise<MaskedCharacter>;

export interface LevelOptions extends OpenOptions {
  /** Of a plugin: an editor id, a name or a form id. Without it, the cell with the most rooms. */
  cell?: string;
}

export interface Level extends LiveLevel {
  /** All but the bounds and the portals. `node` is the index among the glTF's nodes, or −1 for one that was added. */
  readonly objects: { name: string; node: number }[];
  /** The name of the room that the camera is in, which is null outside, and those of the rooms that it sees. */
  rooms(camera: Cameras): { room: string | null; visibleRooms: string[] };
  /** The level as its file has it, baked for `cullery/runtime` and `cullery/three`. */
  toSidecar(): Promise<Blob>;
  /** The problems in its rooms and portals. They are sought when this is first read, which takes a large level a second. */
  readonly problems: Problem[];
}

export function openLevel(level: Input, options?: LevelOptions): Promise<Level>;

export interface GenerateOptions extends OpenOptions {
  /** A narrower hole is a crack, and gets no portal. The default is 0.02. */
  smallestOpening?: number;
  /** A space with fewer square metres of floor joins the room next to it. The default is 4. */
  smallestRoom?: number;
  /** Without it, 1.8 is fitted to the level's walls, and the two above are scaled along. */
  walkerHeight?: number;
  /** The names of objects that are doors, besides those that are found. */
  doors?: string[];
  /** The names of meshes not to split along the rooms. */
  keepWhole?: string[];
  /** The names of rooms to keep, besides those that are locked in the file. */
  lock?: string[];
}

export interface DrawCost {
  triangles: number;
  drawCalls: number;
}

export interface GeneratedRooms {
  /** How many were made. Linked parts count as one. */
  rooms: number;
  /** The names of the objects that were taken for doors. */
  doors: string[];
  /** The names of the meshes that were split along the rooms. */
  split: string[];
  walkerHeight: number;
  /** How many views were measured. */
  views: number;
  /** The mean view with frustum culling alone. */
  before: DrawCost;
  /** The mean view with the rooms. */
  after: DrawCost;
  /** The view that draws the most triangles with the rooms. */
  worst: { cost: DrawCost; eye: [number, number, number]; target: [number, number, number]; room: string | undefined };
  /** Says why rooms cannot help this level, if they cannot. */
  noGain: string | undefined;
  /** The level with its rooms and portals. */
  toGlb(): Promise<Blob>;
}

/** Finds a level's rooms, doors and portals from its walls. */
export function generateRooms(level: Input, options?: GenerateOptions): Promise<GeneratedRooms>;

export interface BuildOptions extends OpenOptions {
  /** Nexo's item files, its `mechanics.yml`, or zips of them. */
  items?: Input[];
  /** A CSV of id, item, x, y, z, yaw and world. Without it, the pieces saved in the build. */
  placements?: Input;
  /** The player's world. Without it, the build's own. */
  world?: string;
  /** The part to read of a region or of a world's zip: the two ends of each side, in the world's coordinates. */
  area?: { x: [number, number]; y?: [number, number]; z: [number, number] };
  /** The folder of a dimension in a world's zip, as `DIM-1`. Without it, the overworld. */
  dimension?: string;
}

export interface PieceVerdict {
  id: string;
  item: string;
  shown: boolean;
  /** The step that decided it. Only `occluded` hides. */
  reason:
    | 'invalid'
    | 'other-world'
    | 'untracked'
    | 'disabled'
    | 'not-cullable'
    | 'no-size'
    | 'too-small'
    | 'too-near'
    | 'too-far'
    | 'ray-clear'
    | 'occluded';
}

export interface Build extends Closable {
  readonly problems: Problem[];
  /** For an eye in blocks from the build's lowest corner. */
  verdicts(eye: Point): PieceVerdict[];
}

export function openBuild(build: Input, options?: BuildOptions): Promise<Build>;

export interface Heights {
  /** In metres, unless `heightRange` stretches them. They go row by row from the north-west corner. */
  heights: ArrayLike<number>;
  /** How many samples a row has. */
  width: number;
}

export interface UserMap {
  /** A grey image or a heightmap, which is stretched over the terrain. */
  file: Input;
  /** What its black and its white stand for. Without it, 0 and 1. */
  range?: [black: number, white: number];
}

export interface PlantOptions extends OpenOptions {
  /** Its extent along x. */
  size?: number;
  /** What an integer format's whole range stands for, or a float file's lowest and highest. */
  heightRange?: [low: number, high: number];
  /** `temperate`, which is the default, `alpine`, `arid`, or a biome's JSON file. */
  biome?: Input;
  densityMask?: Input;
  /** The model files that the biome names. */
  models?: Input[];
  /** Neighbouring tiles of the same map, which are joined to the terrain. */
  tiles?: Input[];
  /** The part to read, in samples from the north-west corner. */
  crop?: [column: number, row: number, width: number, height: number];
  /** Only every so many samples are read. Without it, as few are skipped as leave 4,097 a side. */
  downsample?: number;
  /** GeoJSON files of roads and plots to keep clear, in the terrain's own coordinates. */
  clear?: Input[];
  /** GeoJSON files whose lines become rivers. */
  rivers?: Input[];
  /** All ground below this height is under water. */
  waterLevel?: number;
  /** In degrees north, °C, °C a kilometre, mm a year, degrees clockwise from north, and metres a second. */
  climate?: Partial<Record<'latitude' | 'warmth' | 'lapseRate' | 'rainfall' | 'windFrom' | 'windSpeed', number>>;
  /** The depth of the soil in metres, and the slope in degrees at which cliffs begin. */
  geology?: Partial<Record<'soil' | 'cliffSlope', number>>;
  /** Maps of your own, by the names that rules call them. The name of a built-in map replaces that. */
  maps?: Record<string, UserMap>;
  /** Nothing is placed until `Species.plantsIn` asks for it, and `Species.plants` is empty. */
  onDemand?: boolean;
  seed?: number;
  /** How a PNG's colours stand for heights. */
  encoding?: 'terrarium' | 'terrain-rgb' | 'grey';
  /** Of a RAW file. */
  byteOrder?: 'little' | 'big';
  /** In samples, of a RAW file that is not square. */
  rawWidth?: number;
  /** Of a RAW file. Samples of 32 are floats. */
  rawBits?: 8 | 16 | 32;
}

/** What `Species.levels` gives for a plant that is not drawn. */
export const CULLED: 255;

export interface Species {
  readonly name: string;
  /** Eight numbers a plant: its position, its scale and its quaternion. The terrain is centred on the origin. */
  readonly plants: Float32Array;
  /** The same for the plants from `min` up to but without `max`. They are those of the whole, even `onDemand`. */
  plantsIn(area: { min: [x: number, z: number]; max: [x: number, z: number] }): Float32Array;
  /**
   * Each plant's level of detail, or `CULLED`. At scale 1, a plant lies within `radius` of its foot, and
   * each of up to four levels ends at one of `distances`.
   */
  levels(camera: Camera, reach: { radius: number; distances: number[] }): Uint8Array;
}

export interface Planting extends Closable {
  readonly species: Species[];
  readonly problems: Problem[];
}

export function plantTerrain(terrain: Input | Heights, options?: PlantOptions): Promise<Planting>;

export type Rank = 'individual' | 'party' | 'army';

export interface DetailObject {
  role: 'scenery' | 'tunnel' | 'piece' | 'furniture' | 'item' | 'ornament' | 'container' | 'effect' | 'unit';
  centre: Point;
  radius: number;
  /** Its index in the circumstances' `areas`. The default is 0. */
  area?: number;
  rank?: Rank;
  /** The index in `groups` of what it merges into. */
  group?: number;
  /** What becomes of it once it has been destroyed. The default is `leave`. */
  fate?: 'leave' | 'deadArea' | 'respawn';
}

/** Up to `destroyed`, it names the model to show. From `invisible` on there is none. */
export type Condition =
  'whole' | 'damage1' | 'damage2' | 'damage3' | 'destroyed' | 'invisible' | 'left' | 'inDeadArea' | 'respawning';

export interface DetailOptions {
  groups?: ('pile' | 'building' | 'cave' | 'formation')[];
  /** The `policy` of an exported policy file. */
  policy?: object;
  /** The `damage` of an exported policy file. */
  damage?: object;
}

/** What is left out has its default: a lone player at peace, with the settings of the High preset. The manual's
 * settings page has the range of each number of `client`. */
export interface Circumstances {
  client?: {
    /** The LOD bias of objects, from −4 to 8. */
    geometry?: number;
    /** The LOD bias of effects. */
    effects?: number;
    abstraction?: boolean;
    /** Whether detail follows what `observe` is told. */
    automatic?: boolean;
    /** A whole number from 1 to 10. */
    sensitivity?: number;
    frameRate?: number;
    /** In milliseconds. */
    toleratedLag?: number;
  };
  rank?: Rank;
  mode?: 'adventure' | 'rts';
  /** The height of the ground under the camera. */
  ground?: number;
  areas?: { conflict?: 'peace' | 'battle' | 'siege' | 'war'; crowd?: number }[];
}

/** What the numbers of `Detail.update` stand for. */
export const GUISES: readonly ['full', 'lod1', 'lod2', 'lod3', 'block', 'merged', 'dropped'];

export interface Detail extends Closable {
  /** Each object's LOD state, as its index in `GUISES`. What is removed or has no model is `dropped`. */
  update(camera: Camera, circumstances?: Circumstances): Uint8Array;
  /** In milliseconds: the time since the frame before, the part of that which was work, and the network's lag. */
  observe(timing: { interval: number; work?: number; lag?: number }): void;
  /** The LOD bias that what `observe` was told adds to everything. */
  readonly bias: number;
  /** Gives the object's index, which may be that of one that was removed. */
  add(object: DetailObject): number;
  /** The bounds of its group follow it. */
  move(index: number, centre: Point, radius?: number): void;
  /** The other objects keep their indices. */
  remove(index: number): void;
  /** Takes so many of its 100 hit points off, or gives them back if they are negative. */
  damage(index: number, points: number): Condition;
  condition(index: number): Condition;
  /** Moves time on for what has been destroyed. */
  advance(seconds: number): void;
}

/** Adaptive detail for a game's own objects. */
export function createDetail(objects: DetailObject[], options?: DetailOptions): Promise<Detail>;

/** Give one of `ratios`, `triangles` and `distances`, with a number for each of up to eight LODs. */
export interface LodSettings {
  /** The share of each mesh's triangles that stays. The default is 0.5, 0.25 and 0.1. */
  ratios?: number[];
  /** The most that the whole model may draw. A budget that is missed is a problem of severity `error`. */
  triangles?: number[];
  /** In metres. From there on, a LOD's error is within `pixelError`. */
  distances?: number[];
  /** In percent of a mesh's size, for LOD 1. LOD n may be off by n times that, up to 15%. The default is 4, and 0 sets no limit. */
  errorLimit?: number;
  /** The error at which a LOD takes over, on a screen 1,080 pixels high. The default is 1. */
  pixelError?: number;
  /** The default is `MSFT_lod`. Siblings are named from `Name_LOD0` on, and a viewer draws them all at once. */
  layout?: 'msft-lod' | 'siblings';
  /** Makes LODs even where the file has an artist's. */
  replace?: boolean;
  /** Adds an impostor as the last LOD of each rigid mesh. */
  impostors?: boolean;
  /** Quantises and compresses with `EXT_meshopt_compression`, and drops unused data. */
  compress?: boolean;
}

export interface SimplifyOptions extends OpenOptions, LodSettings {}

export interface Simplified {
  /** For each LOD from the original on: its triangles, its geometric error, and the share of the view's height below which it gives way. */
  meshes: { name: string; triangles: number[]; errors: number[]; coverage: number[] }[];
  /** What the whole model draws, from the original on, with every mesh at each target. */
  triangles: number[];
  problems: Problem[];
  toGlb(): Promise<Blob>;
}

/** Gives each mesh node of a model LODs. */
export function simplify(model: Input, options?: SimplifyOptions): Promise<Simplified>;

/** Makes an HLOD proxy for each building, a pile for each heap of items, and a block and a proxy for each model. */
export function buildProxies(model: Input, options?: OpenOptions & { compress?: boolean }): Promise<Simplified>;
