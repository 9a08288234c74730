// Each workspace's module makes its own sample, so that a first frame needs no other.
import * as body from '../generated/body.js';
import * as detail from '../generated/detail.js';
import type { GeneratorSettings } from '../generated/engine.js';
import * as furniture from '../generated/furniture.js';
import * as rooms from '../generated/rooms.js';
import * as vegetation from '../generated/vegetation.js';

interface Sampler {
  load(module: WebAssembly.Module): void;
  /** Only the valley has settings. */
  sample(settings?: GeneratorSettings): Uint8Array;
}

function sampler(init: (options: { module: WebAssembly.Module }) => unknown, sample: Sampler['sample']): Sampler {
  return { load: (module) => void init({ module }), sample };
}

export const samplers = {
  body: sampler(body.initSync, body.sample),
  rooms: sampler(rooms.initSync, rooms.sample),
  furniture: sampler(furniture.initSync, furniture.sample),
  vegetation: sampler(vegetation.initSync, vegetation.sample),
  detail: sampler(detail.initSync, detail.sample),
};
