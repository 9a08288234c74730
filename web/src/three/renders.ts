// Tells the adapter's parts when a scene is rendered, and from which camera.
import type { Camera, Scene, WebGLRenderer } from 'three';
import { refuse } from '../runtime/arguments.ts';

export interface Render {
  renderer: WebGLRenderer;
  camera: Camera;
  /** How many renders it is nested in. A mirror renders the scene in the middle of another render. */
  depth: number;
}

interface RenderListener {
  /** The world matrices are up to date. */
  begin(render: Render): void;
  /** It is also called before a nested render begins. */
  end?(): void;
  /** A nested render has ended. The one around it has made its lists and uploaded its buffers, and goes on to draw. */
  resume?(render: Render): void;
}

/** Wraps a scene's `onBeforeRender` and `onAfterRender`, which go on calling what they did. */
class RenderHooks {
  readonly listeners = new Set<RenderListener>();
  readonly #scene: Scene;
  readonly #before: Scene['onBeforeRender'];
  readonly #after: Scene['onAfterRender'];
  /** Each is used again, so that a frame allocates nothing. */
  readonly #renders: Render[] = [];
  #depth = -1;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#before = scene.onBeforeRender;
    this.#after = scene.onAfterRender;
    scene.onBeforeRender = this.#onBefore;
    scene.onAfterRender = this.#onAfter;
  }

  /** Gives false if others have wrapped the hooks since, so that they must stay. */
  unhook(): boolean {
    const scene = this.#scene;
    if (scene.onBeforeRender !== this.#onBefore || scene.onAfterRender !== this.#onAfter) return false;
    scene.onBeforeRender = this.#before;
    scene.onAfterRender = this.#after;
    return true;
  }

  readonly #onBefore: Scene['onBeforeRender'] = (...args) => {
    this.#before.apply(this.#scene, args);
    const [renderer, , camera] = args;
    if ('isWebGPURenderer' in renderer) throw new Error('cullery/three needs WebGLRenderer. Use cullery/runtime.');
    if (this.#depth >= 0) this.#end();
    const depth = ++this.#depth;
    this.#renders[depth] ??= { renderer, camera, depth };
    this.#renders[depth].renderer = renderer;
    this.#renders[depth].camera = camera;
    if (depth === 0) queueMicrotask(this.#unwind);
    for (const listener of this.listeners) listener.begin(this.#renders[depth]);
    // A program that has replaced this hook would never hear of the end, and its meshes would stay as they are drawn.
    if (this.#scene.onAfterRender !== this.#wrappedAfter) this.#wrapAfterAgain();
  };

  readonly #onAfter: Scene['onAfterRender'] = (...args) => {
    this.#finish();
    this.#after.apply(this.#scene, args);
  };

  #wrappedAfter = this.#onAfter;

  #wrapAfterAgain(): void {
    const theirs = this.#scene.onAfterRender;
    this.#wrappedAfter = (...args) => {
      const depth = this.#depth;
      theirs.apply(this.#scene, args);
      if (this.#depth === depth) this.#finish();
    };
    this.#scene.onAfterRender = this.#wrappedAfter;
  }

  #finish(): void {
    if (this.#depth < 0) return;
    this.#end();
    if (--this.#depth < 0) return;
    for (const listener of this.listeners) listener.resume?.(this.#renders[this.#depth]);
  }

  /** A render that throws never reports its end. */
  readonly #unwind = (): void => {
    if (this.#depth >= 0) this.#end();
    this.#depth = -1;
  };

  #end(): void {
    for (const listener of this.listeners) listener.end?.();
  }
}

const hooksOf = new WeakMap<Scene, RenderHooks>();

export function requireScene(scene: Scene): void {
  if (!scene?.isScene) refuse(scene, 'scene', 'the Scene that is rendered');
}

/** Gives the function that stops listening. */
export function listenToRenders(scene: Scene, listener: RenderListener): () => void {
  const hooks = hooksOf.get(scene) ?? new RenderHooks(scene);
  hooksOf.set(scene, hooks);
  hooks.listeners.add(listener);
  return () => {
    if (!hooks.listeners.delete(listener)) return;
    listener.end?.();
    if (hooks.listeners.size === 0 && hooks.unhook()) hooksOf.delete(scene);
  };
}
