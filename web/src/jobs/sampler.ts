// A workspace's editor module makes its sample, in a worker that holds nothing else. A first frame needs no more.
import { type AssetBindings, type Parcel, pack } from './parcel.ts';
import { serveApi } from './serving.ts';
import type { Recipe } from './types.ts';

export interface Sampler {
  sample(module: WebAssembly.Module, recipe: Recipe): Parcel;
}

interface SampleBindings extends AssetBindings {
  initSync(options: { module: WebAssembly.Module }): unknown;
  sample(options: object): Uint8Array;
}

export function serveSample(wasm: SampleBindings): void {
  serveApi<Sampler>({
    sample(module, recipe) {
      wasm.initSync({ module });
      return pack(wasm, wasm.sample(recipe));
    },
  });
}
