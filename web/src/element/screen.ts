import type { LoadedViewer } from './definition.ts';
import type { PendingImage, Renderer } from './editor.ts';
import { closeImage, decodeImage } from './images.ts';
import type { Project } from './project.ts';
import { BYTES_PER_PIXEL, grown, RenderTargets, type Size } from './targets.ts';

/** What the targets that grow with the image may take together. Shadow maps and the tracer's atlas add up to 50 MB. */
const TARGET_BYTES = 240e6;
/** Sharper than this costs much and shows little, with anti-aliasing on. */
const MAX_PIXEL_RATIO = 2;
const WARM_UP_POLL_MILLISECONDS = 4;
/** The longest side that every WebGL2 device in use can draw to. */
const MAX_SIDE = 4096;
const SAFE_TEXTURE_SIDE = 2048;

const LOST =
  'The browser has reset its graphics. Your work is safe. The view comes back at a lower resolution, paused and without path tracing. If it stays empty, reload the page.';

/** One that draws on the screen, and must do so again when a texture arrives or the context returns. */
export interface Watcher {
  readonly project: Project | undefined;
  invalidate(): void;
  notice(message: string): void;
}

/** The page's one WebGL2 context. Each viewer draws here, and then copies the image to its own canvas. */
export class Screen {
  /** A page that has only one viewer may name its canvas before the first frame. That is then drawn to with no copy. */
  static onlyCanvas: HTMLCanvasElement | undefined;
  static #shared: Screen | undefined;
  readonly watchers = new Set<Watcher>();
  readonly context: WebGL2RenderingContext;
  /** The GPU's name, as far as the browser tells it. Asking later would wait for all that the GPU is doing. */
  readonly gpu: string;
  /** How often the context has been lost. Each time halves the memory that it is asked for. */
  losses = 0;
  readonly #canvas = Screen.onlyCanvas ?? document.createElement('canvas');
  #targets: RenderTargets | undefined;
  /** Each wasm module has a renderer of its own. */
  readonly #renderers = new Map<LoadedViewer, Renderer>();
  /** Viewers of one scene share its images, so an image is on its way for all who use its renderer. */
  readonly #decoding = new Map<PendingImage, LoadedViewer>();

  static get shared(): Screen {
    Screen.#shared ??= new Screen();
    return Screen.#shared;
  }

  private constructor() {
    const options: WebGLContextAttributes = { antialias: false, depth: false, powerPreference: 'high-performance' };
    const context = this.#canvas.getContext('webgl2', options);
    if (!context) throw new Error('This browser cannot show 3D here: WebGL2 is missing or turned off.');
    this.context = context;
    const names = context.getExtension('WEBGL_debug_renderer_info');
    this.gpu = context.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
    this.#canvas.addEventListener('webglcontextlost', (event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      this.losses++;
      this.#targets = undefined;
      for (const renderer of this.#renderers.values()) renderer.free();
      this.#renderers.clear();
      for (const watcher of this.watchers) watcher.notice(LOST);
    });
    this.#canvas.addEventListener('webglcontextrestored', () => {
      for (const watcher of this.watchers) watcher.invalidate();
    });
  }

  /** The size at which a project is drawn on a canvas. */
  pixelsFor(project: Project, { clientWidth, clientHeight }: HTMLCanvasElement): Size {
    const width = clientWidth || 1;
    const height = clientHeight || 1;
    const scale = Math.min(
      devicePixelRatio,
      this.losses > 0 ? 1 : MAX_PIXEL_RATIO,
      MAX_SIDE / Math.max(width, height),
      Math.sqrt(this.#maxPixels(project) / (width * height)),
    );
    return [Math.ceil(width * scale), Math.ceil(height * scale)];
  }

  /**
   * Fills `target` with what a project shows. Gives false, and leaves the last image, while the context is lost or, if it
   * `maySkip`, while shaders compile.
   */
  draw(project: Project, target: HTMLCanvasElement, size: Size, watcher: Watcher, maySkip: boolean): boolean {
    return this.#paint(project, target, size, (renderer) => {
      for (const image of renderer.requestImages(project.editor)) void this.#decode(project.definition, image, watcher);
      const isUnfinished = renderer.draw(project.editor, maySkip);
      if (isUnfinished !== false) watcher.invalidate();
      return isUnfinished !== undefined;
    });
  }

  /** Fills `target` with the editor's second image, if it has one. It may draw over a corner of the first. */
  drawInset(project: Project, target: HTMLCanvasElement): boolean {
    const size = this.pixelsFor(project, target);
    return this.#paint(project, target, size, (renderer) => renderer.drawInset(project.editor, ...size));
  }

  async warmUp(definition: LoadedViewer): Promise<void> {
    if (this.#renderers.has(definition)) return;
    while (!this.context.isContextLost()) {
      const renderer = this.#rendererFor(definition);
      if (renderer.warmUp()) return renderer.dropUnused();
      await new Promise((next) => setTimeout(next, WARM_UP_POLL_MILLISECONDS));
    }
  }

  #rendererFor(definition: LoadedViewer): Renderer {
    this.#targets ??= new RenderTargets(this.context);
    const renderer = this.#renderers.get(definition) ?? new definition.wasm.Renderer(this.#targets);
    this.#renderers.set(definition, renderer);
    return renderer;
  }

  /** Whether WebGL is drawn without a GPU, so that a landscape would take seconds a frame. */
  get isSoftware(): boolean {
    return /swiftshader|llvmpipe|software|basic render/i.test(this.gpu);
  }

  /** Whether a project's image may still lack a texture that is on its way. */
  isDecodingFor({ definition }: Project): boolean {
    return [...this.#decoding.values()].includes(definition);
  }

  /** Frees the GPU's copies of projects that are closed, and the render targets of workspaces that are not shown. */
  dropUnused(): void {
    const shown = new Set([...this.watchers].map(({ project }) => project?.definition));
    for (const [definition, renderer] of this.#renderers) {
      renderer.dropUnused();
      if (!shown.has(definition)) renderer.dropTargets();
    }
  }

  #maxPixels({ definition, state }: Project): number {
    return TARGET_BYTES / 2 ** Math.min(this.losses, 3) / BYTES_PER_PIXEL[definition.rendering?.(state) ?? 'plain'];
  }

  #paint(project: Project, target: HTMLCanvasElement, size: Size, draw: (renderer: Renderer) => boolean): boolean {
    if (this.context.isContextLost()) return false;
    const canvas = this.#canvas;
    const maxPixels = Math.max(this.#maxPixels(project), size[0] * size[1]);
    // The one viewer's canvas keeps its size while an inset is drawn in it.
    const limit = Screen.onlyCanvas ? Number.POSITIVE_INFINITY : maxPixels;
    resize(canvas, target === canvas ? size : grown([canvas.width, canvas.height], size, limit));
    try {
      const renderer = this.#rendererFor(project.definition);
      const targets = this.#targets as RenderTargets;
      targets.maxPixels = Math.max(maxPixels, canvas.width * canvas.height);
      if (!draw(renderer)) return false;
      if (!targets.isReserved) throw new Error('The GPU has too little memory for this view. Make the window smaller.');
    } catch (error) {
      if (this.context.isContextLost()) return false;
      // A trap leaves the renderer borrowed for good.
      if (project.isBroken()) this.#renderers.delete(project.definition);
      throw error;
    }
    if (target === canvas) return true;
    resize(target, size);
    const copy = target.getContext('2d') as CanvasRenderingContext2D;
    copy.globalCompositeOperation = 'copy';
    copy.drawImage(canvas, 0, canvas.height - size[1], ...size, 0, 0, ...size);
    return true;
  }

  async #decode(definition: LoadedViewer, pending: PendingImage, watcher: Watcher): Promise<void> {
    const gl = this.context;
    const renderer = this.#rendererFor(definition);
    this.#decoding.set(pending, definition);
    try {
      const maxSide = this.losses > 0 ? SAFE_TEXTURE_SIDE : gl.getParameter(gl.MAX_TEXTURE_SIZE);
      const image = await decodeImage(new Blob([pending.bytes()]), maxSide);
      if ([...this.#renderers.values()].includes(renderer) && !gl.isContextLost()) {
        gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, gl.NONE);
        renderer.provideImage(pending, image);
      }
      closeImage(image);
    } catch {
      watcher.notice(`The texture “${pending.name()}” cannot be decoded, so the model is drawn without it.`);
    } finally {
      this.#decoding.delete(pending);
      pending.free();
      for (const each of this.watchers) if (each.project?.definition === definition) each.invalidate();
    }
  }
}

/** Compiles a workspace's shaders while a worker is busy. What fails is tried again when it is needed. */
export function warmUp(viewer: Promise<LoadedViewer>): void {
  viewer.then((loaded) => Screen.shared.warmUp(loaded)).catch(() => {});
}

/** Setting a size reallocates, even if it is the same. */
function resize(canvas: HTMLCanvasElement, [width, height]: Size): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
