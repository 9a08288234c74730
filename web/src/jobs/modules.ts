// Each URL is a literal, which is the only form that a host's bundler follows.
const URLS = {
  engine: (): URL => new URL('./engine.wasm', import.meta.url),
  files: (): URL => new URL('./files.wasm', import.meta.url),
};

export type ModuleName = keyof typeof URLS;

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

/** Downloads and compiles a module once, for the page and all its workers. A failure is tried again next time. */
export function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    WebAssembly.compileStreaming(fetch(URLS[name]())).catch((cause: Error) => {
      compiled.delete(name);
      throw new Error(`Cullery's ${name}.wasm could not be loaded (${cause.message}).`);
    });
  compiled.set(name, module);
  return module;
}
