// A workspace's reader module opens a GLB, in a worker that holds nothing else. A first frame needs no more.
import { type Parcel, pack, type SendingBindings } from './parcel.ts';
import { serveApi } from './serving.ts';
import type { Report, Source } from './types.ts';

export interface Reader {
  /** Undefined if the model refers to other files. */
  read(module: WebAssembly.Module, model: Source, report: Report): Promise<Parcel | undefined>;
}

interface ReaderBindings extends SendingBindings {
  initSync(options: { module: WebAssembly.Module }): unknown;
  read(name: string, bytes: Uint8Array, progress: (done: number) => void): Uint8Array | undefined;
}

export function serveReader(wasm: ReaderBindings): void {
  serveApi<Reader>({
    async read(module, { path, blob }, report) {
      wasm.initSync({ module });
      const document = wasm.read(path, new Uint8Array(await blob.arrayBuffer()), (done) => report('Reading', done));
      return document && pack(wasm, document);
    },
  });
}
