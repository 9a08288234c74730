import { createHash } from 'node:crypto';
import { PNG } from 'pngjs';

/**
 * Without a GPU, a frame takes a second. This makes every draw call one of no instances, which WebGL still validates.
 */
export function skipRasterising(context) {
  return context.addInitScript(() => {
    globalThis.skipsRasterising = true;
    const { prototype } = WebGL2RenderingContext;
    for (const name of ['drawArraysInstanced', 'drawElementsInstanced']) {
      const draw = prototype[name];
      prototype[name] = function (...args) {
        draw.apply(this, args.with(-1, 0));
      };
    }
  });
}

/**
 * The studio draws straight to its canvas, which a script can read between frames only with this. It also skips frames
 * while a shader compiles, so here every shader claims to be ready, and the frame waits for it.
 */
export function keepFrames(context) {
  return context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return getContext.call(this, kind, kind === 'webgl2' ? { ...options, preserveDrawingBuffer: true } : options);
    };
    const COMPLETION_STATUS_KHR = 0x91b1;
    const { prototype } = WebGL2RenderingContext;
    const { getExtension, getProgramParameter, getSupportedExtensions } = prototype;
    prototype.getSupportedExtensions = function () {
      return [...getSupportedExtensions.call(this), 'KHR_parallel_shader_compile'];
    };
    prototype.getExtension = function (name) {
      return name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR } : getExtension.call(this, name);
    };
    prototype.getProgramParameter = function (program, name) {
      return name === COMPLETION_STATUS_KHR || getProgramParameter.call(this, program, name);
    };
  });
}

/** Until any frame that is due has been drawn. */
export const nextFrame = (page) =>
  page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));

/** What a viewer shows, as sRGB bytes with straight alpha, once any frame that is due has been drawn. */
export async function screenshot(viewer) {
  const { width, height, base64 } = await viewer.locator('canvas').evaluate(async (canvas) => {
    if (globalThis.skipsRasterising) throw new Error('A test that looks at pixels needs the tag @pixels.');
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return { width: canvas.width, height: canvas.height, base64: canvas.toDataURL().split(',')[1] };
  });
  const { data } = PNG.sync.read(Buffer.from(base64, 'base64'));
  /** How many pixels pass `test`, and their centre as shares of the image from its top left. */
  const find = (test) => {
    const found = { count: 0, x: 0, y: 0 };
    for (let i = 0; i < width * height; i++) {
      if (!test(data[4 * i], data[4 * i + 1], data[4 * i + 2], data[4 * i + 3])) continue;
      found.count++;
      found.x += i % width;
      found.y += Math.floor(i / width);
    }
    return { count: found.count, x: found.x / found.count / width, y: found.y / found.count / height };
  };
  return { find, hash: createHash('sha1').update(data).digest('hex') };
}

export const solid = (_r, _g, _b, a) => a === 255;
export const red = (r, g, b, a) => a === 255 && r > 2 * Math.max(g, b);
export const green = (r, g, b, a) => a === 255 && g > 1.5 * Math.max(r, b);
export const blue = (r, g, b, a) => a === 255 && b > 1.5 * Math.max(r, g);
export const orange = (r, g, b, a) => a === 255 && r > 150 && r > 1.4 * g && g > 1.2 * b;
