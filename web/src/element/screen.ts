import type { ViewerDefinition } from './definition.ts';
import type { PendingImage, Renderer } from './editor.ts';
import type { Project } from './project.ts';

/** One that draws on the screen, and must do so again when a texture arrives or the context returns. */
export interface Watcher {
  invalidate(): void;
  notice(message: string): void;
}

/** The page's one WebGL2 context. Each viewer draws here, then copies the image to its own canvas. */
export class Screen {
  static #shared: Screen | undefined;
  readonly watchers = new Set<Watcher>();
  readonly #canvas = document.createElement('canvas');
  readonly #context: WebGL2RenderingContext;
  /** Each wasm module has a renderer of its own. */
  readonly #renderers = new Map<ViewerDefinition, Renderer>();
  readonly #decoding = new Map<PendingImage, Watcher>();

  static get shared(): Screen {
    Screen.#shared ??= new Screen();
    return Screen.#shared;
  }

  private constructor() {
    const options: WebGLContextAttributes = { antialias: false, depth: false, powerPreference: 'high-performance' };
    const context = this.#canvas.getContext('webgl2', options);
    if (!context) throw new Error('This browser cannot show 3D here: WebGL2 is missing or turned off.');
    this.#context = context;
    this.#canvas.addEventListener('webglcontextlost', (event) => {
      // Without this the browser never gives the context back.
      event.preventDefault();
      for (const renderer of this.#renderers.values()) renderer.free();
      this.#renderers.clear();
    });
    this.#canvas.addEventListener('webglcontextrestored', () => this.#invalidateAll());
  }

  /** Fills `target` with what a project shows. While the context is lost, the last image stays and this gives false. */
  draw({ definition, editor }: Project, target: CanvasRenderingContext2D, size: Size, watcher: Watcher): boolean {
    return this.#paint(definition, target, size, (renderer) => {
      for (const image of renderer.requestImages(editor)) void this.#decode(renderer, image, watcher);
      if (renderer.draw(editor)) watcher.invalidate();
      return true;
    });
  }

  /** Fills `target` with the editor's second image, if it has one. */
  drawInset({ definition, editor }: Project, target: CanvasRenderingContext2D, size: Size): boolean {
    return this.#paint(definition, target, size, (renderer) => renderer.drawInset(editor, ...size));
  }

  /** Making it compiles the shaders, so it is worth asking for while a worker reads the model. */
  rendererFor(definition: ViewerDefinition): Renderer {
    const renderer = this.#renderers.get(definition) ?? new definition.wasm.Renderer(this.#context);
    this.#renderers.set(definition, renderer);
    return renderer;
  }

  #paint(
    definition: ViewerDefinition,
    target: CanvasRenderingContext2D,
    [width, height]: Size,
    draw: (renderer: Renderer) => boolean,
  ): boolean {
    if (this.#context.isContextLost()) return false;
    const canvas = this.#canvas;
    // Setting a size reallocates, so the canvas only grows.
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    try {
      if (!draw(this.rendererFor(definition))) return false;
    } catch (error) {
      if (this.#context.isContextLost()) return false;
      throw error;
    }
    if (target.canvas.width !== width || target.canvas.height !== height) {
      Object.assign(target.canvas, { width, height });
    }
    target.globalCompositeOperation = 'copy';
    target.drawImage(canvas, 0, canvas.height - height, width, height, 0, 0, width, height);
    return true;
  }

  /** Whether WebGL is drawn without a GPU, so that a landscape would take seconds a frame. */
  get isSoftware(): boolean {
    const name =
      this.#context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? this.#context.RENDERER;
    return /swiftshader|llvmpipe|software|basic render/i.test(this.#context.getParameter(name));
  }

  /** Whether `watcher`'s image still lacks a texture that is on its way. */
  isDecodingFor(watcher: Watcher): boolean {
    return [...this.#decoding.values()].includes(watcher);
  }

  /** Frees the GPU's copies of projects that are closed. */
  dropUnused(): void {
    for (const renderer of this.#renderers.values()) renderer.dropUnused();
  }

  async #decode(renderer: Renderer, image: PendingImage, watcher: Watcher): Promise<void> {
    this.#decoding.set(image, watcher);
    try {
      const asStored = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' } as const;
      const bitmap = await this.#fit(await createImageBitmap(new Blob([image.bytes()]), asStored), asStored);
      if ([...this.#renderers.values()].includes(renderer) && !this.#context.isContextLost())
        renderer.provideImage(image, bitmap);
      bitmap.close();
    } catch {
      watcher.notice(`The texture “${image.name()}” cannot be decoded, so the model is drawn without it.`);
    } finally {
      this.#decoding.delete(image);
      image.free();
      watcher.invalidate();
    }
  }

  /** Tablets stop at textures half the size that avatars come with. */
  async #fit(bitmap: ImageBitmap, options: ImageBitmapOptions): Promise<ImageBitmap> {
    const most: number = this.#context.getParameter(this.#context.MAX_TEXTURE_SIZE) ?? Number.POSITIVE_INFINITY;
    if (Math.max(bitmap.width, bitmap.height) <= most) return bitmap;
    const size = { resizeWidth: Math.min(bitmap.width, most), resizeHeight: Math.min(bitmap.height, most) };
    return createImageBitmap(bitmap, { ...options, ...size }).finally(() => bitmap.close());
  }

  #invalidateAll(): void {
    for (const watcher of this.watchers) watcher.invalidate();
  }
}

/** In device pixels. */
export type Size = [width: number, height: number];
