import { HASHES } from '../generated/module-hashes.ts';
import { URLS } from '../generated/module-urls.ts';
import { compileModule } from '../runtime/loading.ts';
import { fetchOwn, UPDATED } from './release.ts';

const compiled = new Map<string, Promise<WebAssembly.Module>>();

let find = (name: string): Promise<WebAssembly.Module> =>
  compileModule(URLS[`${name}.wasm`](), name, (url) => fetchOwn(url, HASHES[name])).catch((error: Error) => {
    throw error.message.includes(UPDATED) ? new Error(UPDATED) : error;
  });

/** A worker gets its modules from the page. */
export function findModulesBy(finder: typeof find): void {
  find = finder;
}

/** Downloads and compiles a module once, for the page and all its workers. A failure is tried again next time. */
export function compile(name: string): Promise<WebAssembly.Module> {
  let module = compiled.get(name);
  if (!module) {
    module = find(name);
    compiled.set(name, module);
    module.catch(() => compiled.delete(name));
  }
  return module;
}

/** Makes the function that readies a module's bindings on this thread. A page may not do that synchronously. */
export function starter(
  name: string,
  init: (options: { module_or_path: WebAssembly.Module }) => Promise<unknown>,
): () => Promise<void> {
  let started: Promise<unknown> | undefined;
  return async () => {
    const module = await compile(name);
    started ??= init({ module_or_path: module });
    await started;
  };
}
