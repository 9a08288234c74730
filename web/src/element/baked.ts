// The file in a folder from Share → Embed: a document as it is ready to show, with none of the files that it was read
// from. Only the release that wrote it reads it, so the folder holds that release's viewer.
//
// It is gzipped. In that are the length of a JSON header, the header, the document's message, and its assets' pages.
import { RELEASE } from '../generated/release.ts';
import type { AssetId, Parcel } from '../jobs/parcel.ts';
import type { Opened } from '../jobs/types.ts';
import type { WorkspaceId } from '../jobs/workspaces.ts';

interface Header {
  release: string;
  workspace: WorkspaceId;
  /** The lengths of the message, and of each asset's pages. */
  message: number;
  assets: [AssetId, number[]][];
}

const through = (blob: Blob, stream: GenericTransformStream): Promise<Blob> =>
  new Response(blob.stream().pipeThrough(stream)).blob();

export function writeBaked(workspace: WorkspaceId, { bytes, assets }: Parcel): Promise<Blob> {
  const sizes = [...assets].map(([id, pages]): [AssetId, number[]] => [id, pages.map(({ size }) => size)]);
  const header: Header = { release: RELEASE, workspace, message: bytes.length, assets: sizes };
  const json = new Blob([JSON.stringify(header)]);
  const parts = [Uint32Array.of(json.size), json, bytes.slice(), ...[...assets.values()].flat()];
  return through(new Blob(parts), new CompressionStream('gzip'));
}

export async function readBaked(name: string, file: Blob): Promise<Opened> {
  let header: Header;
  let rest: Blob;
  const take = (size: number): Blob => {
    if (size > rest.size) throw new RangeError();
    const taken = rest.slice(0, size);
    rest = rest.slice(size);
    return taken;
  };
  let parcel: Parcel;
  try {
    rest = await through(file, new DecompressionStream('gzip'));
    header = JSON.parse(await take(new Uint32Array(await take(4).arrayBuffer())[0]).text());
    const bytes = new Uint8Array(await take(header.message).arrayBuffer());
    parcel = { bytes, assets: new Map(header.assets.map(([id, sizes]) => [id, sizes.map(take)])) };
  } catch {
    throw new Error(`${name} is damaged, or is not from Share → Embed. Upload its folder again.`);
  }
  if (header.release !== RELEASE) {
    throw new Error(`${name} is from another release of Cullery. Load the element.js that came in its folder.`);
  }
  return { workspace: header.workspace, parcel, isSaved: true, isBaked: true };
}
