// Which of a level's objects each pass of one render may draw: the camera's, and each shadow map's.
import {
  type ArrayCamera,
  type Camera,
  type Frustum,
  type Object3D,
  type Scene,
  VSMShadowMap,
  WebGPUCoordinateSystem,
} from 'three';
import { type Level, MAX_CAMERAS } from '../runtime/level.ts';
import type { MatrixCamera } from '../runtime/types.d.ts';
import { describeLight, drawsShadow, findLights, frustumOf, isRedrawn, type ShadowLight } from './lights.ts';
import { List } from './list.ts';
import type { Render } from './renders.ts';

/** A set of object indices that is emptied in no time. */
class Marks {
  #stamps = new Uint32Array();
  #stamp = 0;

  /** Takes the result of the level's last query. */
  fill(level: Level, count: number): void {
    if (this.#stamps.length < level.objectCount) this.#stamps = new Uint32Array(level.objectCount * 2);
    const { results } = level;
    const stamp = ++this.#stamp;
    for (let at = 0; at < count; at++) this.#stamps[results[at]] = stamp;
  }

  has(index: number): boolean {
    return this.#stamps[index] === this.#stamp;
  }
}

interface ShadowPass {
  frustum: Frustum | undefined;
  casters: Marks;
}

export class Passes {
  readonly #level: Level;
  readonly #scene: Scene;
  /** The level's own tree is large, so it is searched for lights only when an unknown one shows up. */
  readonly #root: Object3D;
  readonly #rootLights = new List<ShadowLight>();
  readonly #lights = new List<ShadowLight>();
  readonly #drawn = new Marks();
  readonly #shadows: ShadowPass[] = [];
  readonly #cameras: MatrixCamera[] = [];
  readonly #knownFrusta = new WeakSet<Frustum>();
  /** The lights whose shadow maps hold only the casters of one view. */
  readonly #culledLights = new WeakSet<ShadowLight>();
  #shadowCount = 0;
  #cameraFrustum: Frustum | undefined;
  #isActive = false;
  /** Whether some shadow map of this render needs every caster. */
  #needsAllCasters = false;
  /** A mirror shows the shadow maps of the render around it, from another place. */
  #hasMirrors = false;
  /** Variance shadow maps also draw whatever receives shadows. */
  #receiversCast = false;

  constructor(level: Level, scene: Scene, root: Object3D) {
    this.#level = level;
    this.#scene = scene;
    this.#root = root;
    this.#findRootLights();
  }

  /** Gives false if nothing is culled in this render. */
  begin(render: Render): boolean {
    const { renderer, camera, depth } = render;
    const eyes = 'isArrayCamera' in camera ? (camera as ArrayCamera).cameras : undefined;
    // The first mirror finds shadow maps that hold only the casters of the view around it.
    if (depth > 0 && !this.#hasMirrors) renderer.shadowMap.needsUpdate = true;
    this.#hasMirrors ||= depth > 0;
    this.#cameraFrustum = undefined;
    this.#isActive = !eyes || (eyes.length > 0 && eyes.length <= MAX_CAMERAS);
    if (!this.#isActive) return false;
    this.#cameras.length = eyes?.length ?? 1;
    for (let index = 0; index < this.#cameras.length; index++) this.#setCamera(index, eyes?.[index] ?? camera);
    try {
      this.#drawn.fill(this.#level, this.#level.cull(this.#cameras));
    } catch {
      // The camera of a canvas with no size has no volume, and three.js lets that pass.
      this.#isActive = false;
      return false;
    }
    this.#findCasters(render);
    return true;
  }

  end(): void {
    this.#isActive = false;
  }

  /** Whether the pass that culls by this frustum may draw an object. */
  allows(frustum: Frustum, index: number): boolean {
    if (!this.#isActive) return true;
    if (frustum === this.#cameraFrustum) return this.#drawn.has(index);
    for (let pass = 0; pass < this.#shadowCount; pass++) {
      if (this.#shadows[pass].frustum === frustum) return this.#shadows[pass].casters.has(index);
    }
    // The renderer lists what the camera sees before it draws any shadow map.
    if (!this.#cameraFrustum && !this.#isOfALight(frustum)) {
      this.#cameraFrustum = frustum;
      return this.#drawn.has(index);
    }
    if (!this.#knownFrusta.has(frustum)) this.#findRootLights();
    this.#knownFrusta.add(frustum);
    return true;
  }

  /** Whether any pass may draw an object, which is an instance of `mesh`. */
  needs(index: number, mesh: Object3D): boolean {
    const castsShadow = mesh.castShadow || (mesh.receiveShadow && this.#receiversCast);
    if (this.#drawn.has(index) || (castsShadow && this.#needsAllCasters)) return true;
    for (let pass = 0; castsShadow && pass < this.#shadowCount; pass++) {
      if (this.#shadows[pass].casters.has(index)) return true;
    }
    return false;
  }

  #findRootLights(): void {
    this.#rootLights.count = 0;
    findLights(this.#root, this.#rootLights);
  }

  #isOfALight(frustum: Frustum): boolean {
    const { items, count } = this.#lights;
    for (let at = 0; at < count; at++) if (frustumOf(items[at]) === frustum) return true;
    return false;
  }

  #setCamera(index: number, camera: Camera): void {
    const { matrixWorldInverse: view, projectionMatrix: projection } = camera;
    this.#cameras[index] ??= { view, projection, zeroToOne: false };
    this.#cameras[index].view = view;
    this.#cameras[index].projection = projection;
    this.#cameras[index].zeroToOne = camera.reversedDepth || camera.coordinateSystem === WebGPUCoordinateSystem;
  }

  #findCasters({ renderer, depth }: Render): void {
    this.#shadowCount = 0;
    this.#needsAllCasters = false;
    this.#receiversCast = renderer.shadowMap.type === VSMShadowMap;
    const lights = this.#lights;
    lights.count = 0;
    if (!renderer.shadowMap.enabled) return;
    for (let at = 0; at < this.#rootLights.count; at++) {
      const light = this.#rootLights.items[at];
      if (isUnder(light, this.#root)) lights.push(light);
    }
    findLights(this.#scene, lights, this.#root);
    for (let at = 0; at < lights.count; at++) {
      const light = lights.items[at];
      // A map that is to be kept from now on is first drawn whole.
      if (depth === 0 && !isRedrawn(renderer, light) && this.#culledLights.delete(light)) {
        light.shadow.needsUpdate = true;
        renderer.shadowMap.needsUpdate = true;
      }
      if (!drawsShadow(renderer, light)) continue;
      const isCulled = isRedrawn(renderer, light) && !this.#hasMirrors;
      const described = isCulled ? describeLight(light, renderer.shadowMap.type) : undefined;
      this.#needsAllCasters ||= !described;
      if (!described) continue;
      this.#culledLights.add(light);
      this.#shadows[this.#shadowCount] ??= { frustum: undefined, casters: new Marks() };
      const pass = this.#shadows[this.#shadowCount++];
      pass.frustum = frustumOf(light);
      pass.casters.fill(this.#level, this.#level.cullCasters(described));
    }
  }
}

const isUnder = ({ parent }: Object3D, root: Object3D): boolean =>
  parent === root || (!!parent && isUnder(parent, root));
