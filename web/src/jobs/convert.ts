// FBX and OBJ become a GLB as they are read, so nothing later knows of them.
import init, { Converter, holdsOnlyClips, materialFiles } from '../generated/convert.js';
import type { SourceFile } from '../generated/files.js';
import { starter } from './modules.ts';
import type { Origin } from './origins.ts';
import { baseName, isConvertible, stem } from './paths.ts';
import type { Report } from './types.ts';

/** Reads one of a model's files, within the limit on them all. */
type Read = (path: string, blob: Blob) => Promise<SourceFile>;

const start = starter('convert', init);

/** A project holds the GLB under the name of the file that it was made from. An address need not end in a name. */
export function needsConverting({ path, bytes }: SourceFile): boolean {
  const head = new TextDecoder().decode(bytes.subarray(0, 16));
  return !head.startsWith('glTF') && (isConvertible(path) || /^(Kaydara|; ?)\s?FBX/.test(head));
}

export async function fbxHoldsOnlyClips(bytes: Uint8Array): Promise<boolean> {
  await start();
  return holdsOnlyClips(bytes);
}

export async function convert(
  origin: Origin,
  { path, bytes }: SourceFile,
  read: Read,
  { report, mayLackMesh }: { report?: Report; mayLackMesh?: boolean },
): Promise<SourceFile> {
  await start();
  /** The first of `candidates` that holds a file which is taken. */
  const look = async (candidates: string[], all: string[], take: (file: SourceFile) => unknown): Promise<boolean> => {
    for (const candidate of new Set(candidates)) {
      const blob = await origin.beside(candidate, all);
      if (blob && take(await read(candidate, blob))) return true;
    }
    return false;
  };

  const named = /\.obj$/i.test(path) ? materialFiles(path, bytes) : [];
  const missing: string[] = [];
  const texts: BlobPart[] = [];
  for (const file of named) {
    // A pair of files that is renamed together still has the old name inside.
    const candidates = [file, `${stem(path)}.mtl`].filter((candidate) => /\.mtl$/i.test(candidate));
    if (!(await look(candidates, named, (found) => texts.push(found.bytes, '\n')))) missing.push(baseName(file));
  }
  const materials = new Uint8Array(await new Blob(texts).arrayBuffer());

  const converter = new Converter(path, bytes, materials, (done) => report?.('Converting', done));
  try {
    if (!mayLackMesh && !converter.hasMesh()) {
      throw new Error(`${path} holds animation but no mesh. Open a character, and add this file to it as clips.`);
    }
    const textures = converter.texturePaths();
    for (const texture of textures) {
      await look(pathsToTry(texture), textures, (found) => converter.provide(texture, found.path, found.bytes));
    }
    return { path, bytes: converter.toGlb(missing) };
  } finally {
    converter.free();
  }
}

/** As the file says, and then as a PNG, which is what comes with a model that was painted in a PSD. */
function pathsToTry(texture: string): string[] {
  return [texture, baseName(texture), `${stem(texture)}.png`].filter((candidate) =>
    /\.(png|jpe?g|webp|tga|bmp)$/i.test(candidate),
  );
}
