// Reading the package's own wasm and a game's sidecars, in a page, a worker or Node.
import { refuse } from './arguments.ts';
import type { Sidecar } from './types.d.ts';

/** Node cannot fetch a file, and an import of its modules would trouble a bundler. */
const nodeFiles = (): typeof import('node:fs/promises') | undefined =>
  globalThis.process?.getBuiltinModule?.('node:fs/promises');

export async function compileModule(
  url: URL,
  name: string,
  download = (url: URL): Promise<Response> => fetch(url),
): Promise<WebAssembly.Module> {
  const disk = url.protocol === 'file:' && nodeFiles();
  try {
    return await (disk ? WebAssembly.compile(await disk.readFile(url)) : WebAssembly.compileStreaming(download(url)));
  } catch (cause) {
    throw new Error(`Cullery's ${name}.wasm could not be loaded (${(cause as Error).message}).`);
  }
}

export async function readSidecar(sidecar: Sidecar): Promise<Uint8Array> {
  if (sidecar instanceof Uint8Array) return sidecar;
  if (sidecar instanceof ArrayBuffer) return new Uint8Array(sidecar);
  if (sidecar instanceof Blob) return new Uint8Array(await sidecar.arrayBuffer());
  if (typeof sidecar !== 'string' && !(sidecar instanceof URL)) refuse(sidecar, 'sidecar', 'a URL, a path or bytes');
  const address = String(sidecar);
  try {
    const disk = !/^(https?|data|blob):/i.test(address) && nodeFiles();
    if (disk) return await disk.readFile(address.startsWith('file:') ? new URL(address) : address);
    const response = await fetch(sidecar);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`The sidecar ${address} cannot be read (${(cause as Error).message}).`);
  }
}
