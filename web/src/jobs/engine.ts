// The long computations. Each function needs engine.wasm to be loaded.
import * as wasm from '../generated/engine.js';
import type { Opened, Report } from './types.ts';

export function load(module: WebAssembly.Module): void {
  wasm.initSync({ module });
}

export async function sample(): Promise<Opened> {
  return { document: wasm.sample() };
}

/** The masks that Auto finds, from what an editor's `beginAuto` gave. */
export async function auto(input: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.auto(input, (done) => report('Masking', done));
}

/** The faults in a document's masks. */
export async function check(document: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.check(document, (done) => report('Checking', done));
}
