// Masks as files of their own. Each function needs files.wasm to be loaded.
import * as wasm from '../generated/files.js';
import { baseName } from './paths.ts';
import { unwrap } from './sources.ts';
import type { Source } from './types.ts';

export type { ImportedMasks, TexelRule, Textures } from '../generated/files.js';
export { encodePng, exportMaskTextures } from '../generated/files.js';

export async function exportMaskJson(document: Uint8Array): Promise<Blob> {
  return new Blob([wasm.exportMaskJson(document)]);
}

/** What a script needs to know of some textures, as JSON. */
export function textureReport({ textures }: wasm.Textures): object[] {
  return textures.map(({ file, hidden, left }) => ({ file: file.path, hidden, left }));
}

export async function zipTextures(textures: wasm.Textures): Promise<Blob> {
  const report = { path: 'report.json', bytes: new TextEncoder().encode(JSON.stringify(textureReport(textures))) };
  return new Blob([wasm.zip([...textures.textures.map(({ file }) => file), report])]);
}

/** Whether a zip is one of mask textures, and not a project. */
export async function holdsMaskTextures(zip: Source): Promise<boolean> {
  return zip.blob.size <= wasm.maxFileBytes() && wasm.holdsMaskTextures((await unwrap(zip)).bytes);
}

/** Reads one JSON file, or any number of PNGs and zips of them. A PNG whose name does not say is for `garment` on `target`. */
export async function importMasks(
  document: Uint8Array,
  files: Source[],
  garment?: number,
  target?: number,
): Promise<wasm.ImportedMasks> {
  const large = files.find(({ blob }) => blob.size > wasm.maxFileBytes());
  if (large) throw new Error(`${baseName(large.path)} is too large: the limit is ${wasm.maxFileBytes() >> 20} MB.`);
  const read = await Promise.all(files.map(({ path, blob }) => unwrap({ path: baseName(path), blob })));
  const images = read.filter(({ path }) => /\.(png|zip)$/i.test(path));
  if (images.length > 0) return wasm.importMaskTextures(document, images, garment, target);
  if (read.length > 1) throw new Error('Import one JSON file of masks at a time.');
  return wasm.importMaskJson(document, read[0].path, read[0].bytes);
}
