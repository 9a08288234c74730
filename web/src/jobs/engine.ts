// The long computations. Each function needs engine.wasm to be loaded.
import * as wasm from '../generated/engine.js';
import type { Opened, Report } from './types.ts';

export function load(module: WebAssembly.Module): void {
  wasm.initSync({ module });
}

export async function sample(): Promise<Opened> {
  return { document: wasm.sample() };
}

/** The masks that the probes find. */
export async function probe(document: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.probe(document, (done) => report('Masking', done));
}
