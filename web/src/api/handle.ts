import type { Closable } from './api.d.ts';

/** Owns an object in wasm memory. A call on one that is freed would corrupt the module that all the others share. */
export class Handle<Owned extends { free(): void }> implements Closable {
  #owned: Owned | undefined;
  readonly #noun: string;

  constructor(noun: string, owned: Owned) {
    this.#noun = noun;
    this.#owned = owned;
  }

  get open(): Owned {
    if (!this.#owned) throw new Error(`This ${this.#noun} is closed.`);
    return this.#owned;
  }

  readonly close = (): void => {
    this.#owned?.free();
    this.#owned = undefined;
  };
}
