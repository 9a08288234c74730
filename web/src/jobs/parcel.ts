// How a document crosses between wasm instances. Each asset is encoded once, into pages that are blobs from then on.

export type AssetId = number;

/** A message that starts with a document, and the assets that it refers to. Only wasm reads either. */
export interface Parcel {
  bytes: Uint8Array;
  assets: Map<AssetId, Blob[]>;
}

/** What every workspace's wasm modules have for that. */
export interface SendingBindings {
  /** Those that the last encoded message refers to. */
  sentAssets(): Float64Array;
  encodeAsset(id: AssetId): Uint8Array<ArrayBuffer>[];
}

/** What those have that also receive. */
export interface AssetBindings extends SendingBindings {
  /** The first asset of a message that this instance has not decoded, and the index of its next page. */
  missingPage(message: Uint8Array): Float64Array | undefined;
  providePage(id: AssetId, index: number, page: Uint8Array): void;
  /** An instance holds each asset that it has sent or received, until it is released and no document has it. */
  releaseAssets(ids: Float64Array): void;
  isAssetAlive(id: AssetId): boolean;
}

/** Wraps the message that `wasm` has just encoded. Only the assets that are not `known` are encoded. */
export function pack(wasm: SendingBindings, bytes: Uint8Array, known?: Map<AssetId, Blob[]>): Parcel {
  const pagesOf = (id: AssetId): Blob[] => known?.get(id) ?? wasm.encodeAsset(id).map((page) => new Blob([page]));
  return { bytes, assets: new Map(Array.from(wasm.sentAssets(), (id) => [id, pagesOf(id)])) };
}

/** Decodes the assets that `wasm` lacks, each page in a task of its own, and then gives the message to `use`. */
export async function unpack<Result>(
  wasm: AssetBindings,
  { bytes, assets }: Parcel,
  use: (bytes: Uint8Array) => Result,
): Promise<Result> {
  for (let missing = wasm.missingPage(bytes); missing; missing = wasm.missingPage(bytes)) {
    const [id, index] = missing;
    const page = (assets.get(id) as Blob[])[index];
    wasm.providePage(id, index, new Uint8Array(await page.arrayBuffer()));
  }
  return use(bytes);
}

export function release(wasm: AssetBindings, ids: Iterable<AssetId>): void {
  wasm.releaseAssets(Float64Array.from(ids));
}
