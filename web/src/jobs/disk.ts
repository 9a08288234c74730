// Reading from a disk, which only Node can do.
import { openAsBlob } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import type { Origin } from './origins.ts';
import { findSideFile, isConvertible } from './paths.ts';
import type { Source } from './types.ts';

/** Stands for the model's folder, among those beside it. */
const HERE = '\0';

export function onDisk(path: string): Origin {
  const folder = dirname(path);
  return {
    name: basename(path),
    read: () =>
      readBlob(path).catch((cause: unknown) => {
        throw new Error(`${path} cannot be read: ${reason(cause)}.`);
      }),
    beside: (reference, references) =>
      readBlob(join(folder, reference)).catch(async () => {
        const own = (await nearby(folder)).map((name) => `${HERE}/${name}`);
        const all = [...own, ...(isConvertible(path) ? await textureFolders(join(folder, '..')) : [])];
        const found = findSideFile(`${HERE}/${basename(path)}`, reference, references, all);
        if (found === undefined) return undefined;
        return readBlob(join(folder, own.includes(found) ? found.slice(HERE.length) : `../${found}`));
      }),
  };
}

/** A file, or those that are `wanted` of all that a folder holds. */
export async function filesAt(path: string, wanted: (path: string) => boolean): Promise<Source[]> {
  const portable = (each: string): string => each.split(sep).join('/');
  if (!(await stat(path).catch(() => undefined))?.isDirectory())
    return [{ path: portable(path), blob: await onDisk(path).read() }];
  const inside = (await readdir(path, { recursive: true })).map((name) => join(path, name)).sort();
  const read = async (each: string): Promise<Source> => ({ path: portable(each), blob: await onDisk(each).read() });
  return Promise.all(inside.filter((each) => wanted(portable(each))).map(read));
}

async function readBlob(path: string): Promise<Blob> {
  if (!(await stat(path)).isFile()) throw new Error('it is not a file');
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
