// The render targets that the renderers of all workspaces share. `SharedTargets` in crate/render says how they are used.

/** In device pixels. */
export type Size = [width: number, height: number];

/** WebGL2 promises this many for every format used here but half floats, which are tried first. */
const SAMPLES = 4;
/** `MAP_SIDE` in crate/render has the same number. */
const SHADOW_SIDE = 2048;

/** What a pixel takes in all render targets together, with 12 bytes for the canvases. */
export const BYTES_PER_PIXEL = {
  /** Multisampled colour and depth, and the resolved colour. */
  plain: 68,
  /** Also multisampled and resolved motion vectors, and two frames of history. */
  taa: 124,
  /** Also the path tracer's sums, twice, and the denoiser's two images. */
  pathTraced: 212,
};

interface Surface {
  framebuffer: WebGLFramebuffer;
  texture: WebGLTexture;
}

interface Multisampled {
  size: Size;
  framebuffer: WebGLFramebuffer;
  renderbuffers: WebGLRenderbuffer[];
  /** The colour, and then the motion vectors if it has any. */
  resolved: Surface[];
}

export class RenderTargets {
  readonly context: WebGL2RenderingContext;
  /** Half floats are drawn to, which WebGL2 does not promise, and the GPU has not refused the attachment. */
  canHaveMotion: boolean;
  /** The targets only grow, so that viewers of different sizes do not take turns to reallocate them, but not past this. */
  maxPixels = Number.POSITIVE_INFINITY;
  #multisampled: Multisampled | undefined;
  #shadow: Surface | undefined;

  constructor(context: WebGL2RenderingContext) {
    this.context = context;
    this.canHaveMotion = context.getExtension('EXT_color_buffer_float') !== null;
  }

  reserve(width: number, height: number): void {
    const gl = this.context;
    this.#shadow ??= this.#createShadowMap();
    const before = this.#multisampled?.size ?? [0, 0];
    const size = grown(before, [width, height], this.maxPixels);
    if (size[0] === before[0] && size[1] === before[1]) return;
    this.#release();
    // sRGB bytes clip highlights, but blend as linear.
    const hasHalfFloats = this.canHaveMotion || gl.getExtension('EXT_color_buffer_half_float');
    for (const format of hasHalfFloats ? [gl.RGBA16F, gl.SRGB8_ALPHA8] : [gl.SRGB8_ALPHA8]) {
      const target: Multisampled = { size, framebuffer: gl.createFramebuffer(), renderbuffers: [], resolved: [] };
      this.#multisampled = target;
      this.#attachSamples(target, gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
      if (this.#addColor(target, format)) return;
      this.#release();
    }
    // An exception would pass through the renderer's wasm and leave it borrowed, so the page asks instead.
  }

  /** Whether the last `reserve` got its memory. */
  get isReserved(): boolean {
    return this.#multisampled !== undefined;
  }

  addMotion(): void {
    const target = this.#multisampled;
    if (this.canHaveMotion && target?.resolved.length === 1) {
      this.canHaveMotion = this.#addColor(target, this.context.RGBA16F);
    }
  }

  /** 0 is the multisampled target, and 1 the shadow map. */
  bindFramebuffer(index: number): void {
    const gl = this.context;
    gl.bindFramebuffer(gl.FRAMEBUFFER, (index === 0 ? this.#multisampled : this.#shadow)?.framebuffer ?? null);
  }

  /** 0 is the colour, 1 the motion vectors, and 2 the shadow map. */
  bindTexture(index: number): void {
    const gl = this.context;
    gl.bindTexture(gl.TEXTURE_2D, (index === 2 ? this.#shadow : this.#multisampled?.resolved[index])?.texture ?? null);
  }

  resolve(width: number, height: number, hasMotion: boolean): void {
    const gl = this.context;
    const resolved = this.#multisampled?.resolved;
    if (!resolved) return;
    for (const [index, { framebuffer }] of resolved.slice(0, hasMotion ? 2 : 1).entries()) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + index);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    }
    // A tiled GPU then need not write the samples to memory.
    const colors = resolved.map((_, index) => gl.COLOR_ATTACHMENT0 + index);
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, [...colors, gl.DEPTH_ATTACHMENT]);
  }

  /** Adds a colour attachment with a texture to resolve it to. Gives whether the GPU took it. */
  #addColor(target: Multisampled, format: GLenum): boolean {
    const gl = this.context;
    this.#attachSamples(target, gl.COLOR_ATTACHMENT0 + target.resolved.length, format);
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
      // Deleting it while its framebuffer is bound detaches it.
      gl.deleteRenderbuffer(target.renderbuffers.pop() ?? null);
      return false;
    }
    target.resolved.push(this.#createSurface(gl.COLOR_ATTACHMENT0, format, target.size));
    return true;
  }

  #attachSamples({ size, framebuffer, renderbuffers }: Multisampled, point: GLenum, format: GLenum): void {
    const gl = this.context;
    const renderbuffer = gl.createRenderbuffer();
    renderbuffers.push(renderbuffer);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, SAMPLES, format, ...size);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
  }

  #createShadowMap(): Surface {
    const gl = this.context;
    const surface = this.#createSurface(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, [SHADOW_SIDE, SHADOW_SIDE]);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    return surface;
  }

  /** Its texture is left bound. */
  #createSurface(point: GLenum, format: GLenum, size: Size): Surface {
    const gl = this.context;
    const surface = { framebuffer: gl.createFramebuffer(), texture: gl.createTexture() };
    gl.bindTexture(gl.TEXTURE_2D, surface.texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, ...size);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, surface.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, surface.texture, 0);
    return surface;
  }

  #release(): void {
    const gl = this.context;
    const target = this.#multisampled;
    if (!target) return;
    this.#multisampled = undefined;
    for (const { framebuffer } of [target, ...target.resolved]) gl.deleteFramebuffer(framebuffer);
    for (const { texture } of target.resolved) gl.deleteTexture(texture);
    for (const renderbuffer of target.renderbuffers) gl.deleteRenderbuffer(renderbuffer);
  }
}

/** The size that holds both, or just the `wanted` one if that would have more than `maxPixels`. */
export function grown(before: Size, wanted: Size, maxPixels: number): Size {
  const both: Size = [Math.max(before[0], wanted[0]), Math.max(before[1], wanted[1])];
  return both[0] * both[1] > maxPixels ? wanted : both;
}
