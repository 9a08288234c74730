// A wasm module, and how documents cross to and from it. It runs in the browser.

const quiet = () => {};

/** It does what `web/src/jobs/parcel.ts` does, with byte arrays for blobs, so that no time is the browser's storage. */
export class Instance {
  /** Whether the assets of one call stay decoded for the next, as they do in a worker. */
  keepsAssets = false;
  #held = [];

  /** `wasm` is the bindings of the module called `name`. */
  static async start(wasm, name) {
    const { memory } = await wasm.default({ module_or_path: `${name}.wasm` });
    return Object.assign(new Instance(), { wasm, memory });
  }

  /** Wraps the message that the module has just encoded. Only the assets that are not `known` are encoded. */
  pack(bytes, known) {
    const { wasm } = this;
    const assets = new Map(Array.from(wasm.sentAssets(), (id) => [id, known?.get(id) ?? wasm.encodeAsset(id)]));
    this.#release(assets);
    return { bytes, assets };
  }

  /** Decodes the assets that it lacks, and gives the message to `use`. `inTask` runs each part that a page does in one task. */
  unpack({ bytes, assets }, use, inTask = (work) => work()) {
    const { wasm } = this;
    let result;
    const step = (provided) => {
      if (provided) wasm.providePage(provided[0], provided[1], assets.get(provided[0])[provided[1]]);
      const missing = wasm.missingPage(bytes);
      if (!missing) result = use(bytes);
      return missing;
    };
    let missing = inTask(() => step());
    while (missing) missing = inTask(() => step(missing));
    if (!this.keepsAssets) this.#release(assets);
    return result;
  }

  /** Of a jobs module. */
  open(sources, options) {
    return this.pack(this.wasm.open(sources, options, quiet));
  }

  /** Of a jobs module. */
  run(parcel, job, sources) {
    return this.unpack(parcel, (document) => this.pack(this.wasm.run(document, job, sources, quiet), parcel.assets));
  }

  /** Of an editor module. */
  openEditor(parcel, inTask = (work) => work()) {
    const opening = this.unpack(parcel, (document) => new this.wasm.Opening(document), inTask);
    let editor;
    while (!editor) editor = inTask(() => opening.step());
    opening.free();
    return editor;
  }

  /** Lets go of these assets or, if it keeps assets, of all others. */
  #release(assets) {
    const ids = [...assets.keys()];
    const unused = this.keepsAssets ? this.#held.filter((id) => !assets.has(id)) : ids;
    this.wasm.releaseAssets(Float64Array.from(unused));
    this.#held = ids;
  }
}

/** Starts a workspace's editor module and its jobs module. */
export async function startWorkspace(id, editorBindings, jobBindings) {
  const [page, worker] = await Promise.all([
    Instance.start(editorBindings, id),
    Instance.start(jobBindings, `${id}-jobs`),
  ]);
  return { page, worker };
}

export const sourcesOf = (path, bytes) => ({ model: { path, bytes }, sideFiles: [] });
