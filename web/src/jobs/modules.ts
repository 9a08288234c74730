// Each URL is a literal, which is the only form that a host's bundler follows.
const URLS = {
  engine: (): URL => new URL('./engine.wasm', import.meta.url),
  files: (): URL => new URL('./files.wasm', import.meta.url),
  convert: (): URL => new URL('./convert.wasm', import.meta.url),
  body: (): URL => new URL('./body.wasm', import.meta.url),
  rooms: (): URL => new URL('./rooms.wasm', import.meta.url),
  furniture: (): URL => new URL('./furniture.wasm', import.meta.url),
  vegetation: (): URL => new URL('./vegetation.wasm', import.meta.url),
  detail: (): URL => new URL('./detail.wasm', import.meta.url),
};

export type ModuleName = keyof typeof URLS;

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

async function read(url: URL): Promise<WebAssembly.Module> {
  // Node cannot fetch a file, and an import of its modules would trouble a bundler.
  const disk = url.protocol === 'file:' && globalThis.process?.getBuiltinModule?.('node:fs/promises');
  return disk ? WebAssembly.compile(await disk.readFile(url)) : WebAssembly.compileStreaming(fetch(url));
}

/** Downloads and compiles a module once, for the page and all its workers. A failure is tried again next time. */
export function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    read(URLS[name]()).catch((cause: Error) => {
      compiled.delete(name);
      throw new Error(`Cullery's ${name}.wasm could not be loaded (${cause.message}).`);
    });
  compiled.set(name, module);
  return module;
}

/** Makes the function that readies a module's bindings on this thread. A page may not do that synchronously. */
export function starter(
  name: ModuleName,
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
  obtain: () => Promise<WebAssembly.Module> = () => compile(name),
): () => Promise<void> {
  let started: Promise<unknown> | undefined;
  return async () => {
    const module = await obtain();
    started ??= init({ module_or_path: module });
    await started;
  };
}
