// Reading from a disk, which only Node can do.
import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Origin } from './origins.ts';
import { findSideFile, isConvertible } from './paths.ts';
import type { Source } from './types.ts';

const portable = (path: string): string => path.split(sep).join('/');

let onRead: ((path: string) => void) | undefined;

/** Has `listener` hear of each file that is read from now on. */
export function watchReads(listener: typeof onRead): void {
  onRead = listener;
}

export function onDisk(path: string): Origin {
  const folder = dirname(path);
  const around = resolve(path, '../..');
  let listing: Promise<string[]> | undefined;
  /** What might be a side file, by its path from the folder around the model's. */
  const list = async (): Promise<string[]> => [
    ...(await nearby(folder)).map((name) => portable(relative(around, join(folder, name)))),
    ...(isConvertible(path) ? await textureFolders(around) : []),
  ];
  return {
    name: basename(path),
    read: () =>
      readBlob(path).catch((cause: unknown) => {
        throw new Error(`${path} cannot be read: ${reason(cause)}.`);
      }),
    beside: (reference, references) =>
      readBlob(join(folder, reference)).catch(async () => {
        listing ??= list().then((paths) => [...new Set(paths)]);
        const found = findSideFile(portable(relative(around, path)), reference, references, await listing);
        return found === undefined ? undefined : readBlob(join(around, found));
      }),
  };
}

/** A file, or those that are `wanted` of all that a folder holds. */
export async function filesAt(path: string, wanted: (path: string) => boolean): Promise<Source[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory())
    return [{ path: portable(path), blob: await onDisk(path).read() }];
  const inside = (await readdir(path, { recursive: true })).map((name) => join(path, name)).sort();
  const read = async (each: string): Promise<Source> => ({ path: portable(each), blob: await onDisk(each).read() });
  return Promise.all(inside.filter((each) => wanted(portable(each))).map(read));
}

async function readBlob(path: string): Promise<Blob> {
  if (!(await stat(path)).isFile()) throw new Error('it is not a file');
  onRead?.(path);
  return openAsBlob(path);
}

/** The files in a folder and one level down. A model may lie in a home folder, which is too large to search. */
async function nearby(folder: string, depth = 1): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = entries.map(async (entry) => {
    if (!entry.isDirectory()) return entry.isFile() ? [entry.name] : [];
    const inside = depth > 0 ? await nearby(join(folder, entry.name), depth - 1) : [];
    return inside.map((name) => `${entry.name}/${name}`);
  });
  return (await Promise.all(found)).flat();
}

/** The files in those of a folder's folders that are named for textures. */
async function textureFolders(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => /^tex(tures?)?$/i.test(name));
  const inside = names.map(async (name) => (await nearby(join(folder, name))).map((path) => `${name}/${path}`));
  return (await Promise.all(inside)).flat();
}

/** Node's message without its code and its system call: “no such file or directory”. */
export function reason(cause: unknown): string {
  return (cause as Error).message.replace(/^E[A-Z]+: ([^,]*),.*/s, '$1');
}
