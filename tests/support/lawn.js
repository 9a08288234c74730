// Runs in the browser: the editor and the renderer on a small canvas, with a clock that the caller moves.

import { RenderTargets } from '../../web/src/element/targets.ts';
import initEditor, * as wasm from '../../web/src/generated/vegetation.js';
import { findModulesBy } from '../../web/src/jobs/modules.ts';
import { amongFiles } from '../../web/src/jobs/origins.ts';
import { unpack } from '../../web/src/jobs/parcel.ts';
import { addToTerrain, runner } from '../../web/src/workspace/vegetation/jobs.ts';
import { asc } from './terrains.js';

findModulesBy((name) => WebAssembly.compileStreaming(fetch(`${name}.wasm`)));
await Promise.all([initEditor({ module_or_path: 'vegetation.wasm' }), runner.start()]);
const file = (path, content) => ({ path, blob: new Blob([content]) });
const quiet = () => {};

/** The document of a square of ground, with grass everywhere and these species. `models` are GLBs by name. */
export async function planted({ side = 40, height = () => 0, species = [], grass = {}, models = {} } = {}) {
  const model = { path: 'lawn.asc', bytes: new TextEncoder().encode(asc(side + 1, side + 1, height)) };
  const added = {
    biome: file('biome.json', JSON.stringify({ species, grass: { rules: {}, ...grass } })),
    models: Object.entries(models).map((entry) => amongFiles(file(...entry), [])),
  };
  const { parcel } = await addToTerrain(runner.open({ model, sideFiles: [] }, {}, quiet), added, quiet);
  return unpack(wasm, parcel, (document) => document);
}

export class Lawn {
  constructor(project, [width, height] = [192, 128], canvas = new OffscreenCanvas(width, height)) {
    Object.assign(this, { width, height, gl: canvas.getContext('webgl2', { antialias: false, depth: false }) });
    Object.assign(this, {
      editor: new wasm.Opening(project).step(),
      renderer: new wasm.Renderer(new RenderTargets(this.gl)),
    });
    // Levels of detail go by the size in CSS pixels, which is that of a laptop's viewport.
    this.editor.act({ type: 'resize', size: [(720 * width) / height, 720], pixels: [width, height] });
    while (this.editor.advance(0));
  }

  get state() {
    this.last = this.editor.newState() ?? this.last;
    return this.last.vegetation;
  }

  act(type, fields) {
    this.editor.act({ type: 'workspace', action: { type, ...fields } });
    this.editor.act({ type: 'endGesture' });
    return this;
  }

  /** Changes some of the `weather`, the `grass` or the `renderSettings`. */
  set(group, changes) {
    const settings = { ...this.state[group], ...changes };
    return group === 'renderSettings'
      ? this.act('setRenderSettings', { settings })
      : this.act('edit', { edit: { type: group, settings } });
  }

  /** At a place from the south, or from straight above with north at the top. The camera must not have been turned. */
  look(at, away, from = 'south') {
    this.act('ask', { at }).act('goClose').act('ask', {});
    this.editor.act({ type: 'turn', x: 70, y: from === 'above' ? 400 : 0 });
    this.editor.act({ type: 'zoom', factor: away / 10.5 });
    return this;
  }

  /** Runs the weather for so long, and then pauses it. It draws nothing. */
  run(seconds) {
    this.editor.act({ type: 'setPlaying', playing: true });
    for (let step = 0; step < seconds * 10; step++) this.editor.advance(0.1);
    this.editor.act({ type: 'setPlaying', playing: false });
    return this;
  }

  /** One frame, as RGBA from the bottom row. */
  frame(seconds = 0) {
    const { editor, renderer, gl, width, height } = this;
    const isMoving = editor.advance(seconds);
    const pixels = new Uint8Array(width * height * 4);
    this.isUnfinished = renderer.draw(editor) || isMoving;
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    if (gl.getError()) throw new Error('WebGL complained.');
    return pixels;
  }

  /** The last of as many frames as it asks for, with the weather paused. */
  async screenshot() {
    for (let pixels = this.frame(0.2); ; pixels = this.frame(0.2)) {
      if (!this.isUnfinished) return pixels;
      await new Promise((next) => setTimeout(next));
    }
  }

  /** The mean of a measure of each pixel, over a rectangle given as shares from the lower left. */
  mean(measure, [left, bottom, right, top] = [0, 0, 1, 1]) {
    let sum = 0;
    let count = 0;
    for (let y = Math.floor(bottom * this.height); y < top * this.height; y++) {
      for (let x = Math.floor(left * this.width); x < right * this.width; x++, count++)
        sum += measure(4 * (y * this.width + x));
    }
    return sum / count;
  }

  brightness(pixels, within) {
    return this.mean((at) => (pixels[at] + pixels[at + 1] + pixels[at + 2]) / 3, within);
  }

  /** The share of the pixels that differ by more than `levels` in some channel. */
  difference(these, those, within, levels = 8) {
    return this.mean(
      (at) => Number([0, 1, 2].some((channel) => Math.abs(these[at + channel] - those[at + channel]) > levels)),
      within,
    );
  }
}
