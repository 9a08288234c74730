// The long computations. Each function needs engine.wasm to be loaded.
import * as wasm from '../generated/engine.js';
import type { Report } from './types.ts';

export function load(module: WebAssembly.Module): void {
  wasm.initSync({ module });
}

/** A terrain's maps, from what an editor's `beginBake` gave. */
export async function bake(input: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.bake(input, (done) => report('Baking', done));
}

/** A settlement's proxies, from what an editor's `beginKit` gave. */
export async function makeKit(input: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.makeKit(input, (done) => report('Reducing', done));
}

/** The masks that Auto finds, from what an editor's `beginAuto` gave. */
export async function auto(input: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.auto(input, (done) => report('Masking', done));
}

/** The faults in a document's masks. */
export async function check(document: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.check(document, (done) => report('Checking', done));
}

/** The problems of a level, from what an editor's `beginSurvey` gave. */
export async function survey(level: Blob, input: Uint8Array): Promise<Uint8Array> {
  return wasm.survey(new Uint8Array(await level.arrayBuffer()), input);
}

/** What vanishes in plain sight in a level, from what an editor's `beginLevelCheck` gave. */
export async function checkLevel(level: Blob, input: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.checkLevel(new Uint8Array(await level.arrayBuffer()), input, (done) => report('Checking', done));
}

/** The pieces that are hidden while in sight, from what an editor's `beginFurnitureCheck` gave. */
export async function checkFurniture(input: Uint8Array, report: Report): Promise<Uint8Array> {
  return wasm.checkFurniture(input, (done) => report('Checking', done));
}
