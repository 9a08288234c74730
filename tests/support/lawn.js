// Runs in the browser: the editor and the renderer on a small canvas, with a clock that the caller moves.

import initFiles, { addToTerrain, openTerrain } from '../../web/src/generated/files.js';
import initVegetation, { Editor, Stage } from '../../web/src/generated/vegetation.js';
import { asc } from './terrains.js';

await Promise.all([initVegetation({ module_or_path: 'vegetation.wasm' }), initFiles({ module_or_path: 'files.wasm' })]);
const file = (path, content) => ({
  path,
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
});

/** A square of ground, with grass everywhere and these species. `models` are GLBs by name. */
export function planted({ side = 40, height = () => 0, species = [], grass = {}, models = {} } = {}) {
  const sources = {
    model: file('lawn.asc', asc(side + 1, side + 1, height)),
    sideFiles: Object.entries(models).map((entry) => file(...entry)),
  };
  const biome = file('biome.json', JSON.stringify({ species, grass: { rules: {}, ...grass } }));
  return addToTerrain(openTerrain(sources, {}), sources, { biome, models: Object.keys(models) });
}

export class Lawn {
  constructor(project, [width, height] = [192, 128], canvas = new OffscreenCanvas(width, height)) {
    Object.assign(this, { width, height, gl: canvas.getContext('webgl2', { antialias: false, depth: false }) });
    Object.assign(this, { editor: new Editor(project), stage: new Stage(this.gl) });
    // Levels of detail go by the size in CSS pixels, which is that of a laptop's viewport.
    this.editor.act({ type: 'resize', size: [(720 * width) / height, 720], pixels: [width, height] });
    while (this.editor.advance(0));
  }

  get state() {
    this.last = this.editor.newState() ?? this.last;
    return this.last.vegetation;
  }

  act(type, fields) {
    this.editor.act({ type: 'vegetation', action: { type, ...fields } });
    this.editor.act({ type: 'endGesture' });
    return this;
  }

  /** Changes some of the `weather`, the `grass` or the `picture`. */
  set(group, changes) {
    const settings = { ...this.state[group], ...changes };
    return group === 'picture'
      ? this.act('setPicture', { settings })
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
    const { editor, stage, gl, width, height } = this;
    const isMoving = editor.advance(seconds);
    const pixels = new Uint8Array(width * height * 4);
    this.isUnfinished = stage.draw(editor) || isMoving;
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    if (gl.getError()) throw new Error('WebGL complained.');
    return pixels;
  }

  /** The last of as many frames as it asks for, with the weather paused. */
  async picture() {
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
