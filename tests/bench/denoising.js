// How near the path tracer's image is to a converged one. It runs in the browser.
import { sample } from '../../web/src/generated/vegetation.js';
import { Lawn } from '../support/lawn.js';

const SIZE = [960, 540];
const CONVERGED = 640;

/** Traces only a `window` of a close view of the sample. Gives root mean square errors, in levels of 255. */
export async function errors(window) {
  const lawn = new Lawn(sample({}), SIZE).act('goClose');
  const { gl, editor, renderer } = lawn;
  while (editor.advance(0));
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(...window);
  lawn.act('setRendering', { rendering: 'traced' });
  const image = async (samples, denoises) => {
    lawn.set('renderSettings', { samples, denoises });
    while (editor.advance(0.2) | renderer.draw(editor)) await new Promise((next) => setTimeout(next));
    const pixels = new Uint8Array(4 * window[2] * window[3]);
    gl.readPixels(...window, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.filter((_, at) => at % 4 < 3);
  };
  const images = {};
  for (const samples of [16, 128]) {
    images[`raw${samples}`] = await image(samples, false);
    images[`denoised${samples}`] = await image(samples, true);
  }
  const converged = await image(CONVERGED, false);
  const error = (pixels) =>
    Math.sqrt(pixels.reduce((sum, level, at) => sum + (level - converged[at]) ** 2, 0) / pixels.length);
  return Object.fromEntries(Object.entries(images).map(([name, pixels]) => [name, error(pixels)]));
}
