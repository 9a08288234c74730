// Writing files, so that no output lands on another or on an input, and a failure leaves what was there.
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { reason, watchReads } from '../jobs/disk.ts';

export type Output = [path: string, blob: Blob];

/** Every file that this run has read, side files included. */
const inputs = new Set<string>();
watchReads((path) => inputs.add(path));

/** The same for every path that leads to one file, whether or not that exists yet. */
async function identity(path: string): Promise<string> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  if (found) return `${found.dev}:${found.ino}`;
  return join(await realpath(dirname(path)).catch(() => resolve(dirname(path))), basename(path));
}

/** For a quick refusal, a command calls it first with the inputs that are `named` and not yet read. */
export async function checkOutputs(paths: (string | undefined)[], named: string[] = []): Promise<void> {
  const read = new Set(await Promise.all([...inputs, ...named].map(identity)));
  const written = new Set<string>();
  for (const path of paths.filter((path) => path !== undefined)) {
    const file = await identity(path);
    if (read.has(file))
      throw new Error(`${path} is one of the inputs, and would be overwritten. Write to another file.`);
    if (written.has(file)) throw new Error(`Two outputs would be written to ${path}. Give each a name of its own.`);
    if ((await stat(path).catch(() => undefined))?.isDirectory())
      throw new Error(`${path} cannot be written: it is a folder.`);
    written.add(file);
  }
}

/** Writes all of them or none. `folder` is made if it is not there. */
export async function writeOutputs(outputs: Output[], folder?: string): Promise<void> {
  await checkOutputs(outputs.map(([path]) => path));
  const undo: (() => Promise<unknown>)[] = [];
  const attempt = (path: string, step: () => Promise<unknown>): Promise<unknown> =>
    step().catch(async (cause: unknown) => {
      for (const each of undo.reverse()) await each().catch(() => {});
      throw new Error(`${path} cannot be written: ${reason(cause)}.`);
    });
  const partial = (path: string): string => `${path}.${process.pid}.part`;
  const backup = (path: string): string => `${path}.${process.pid}.old`;

  if (folder !== undefined) {
    await attempt(folder, async () => {
      const made = await mkdir(folder, { recursive: true });
      if (made) undo.push(() => rm(made, { recursive: true }));
    });
  }
  for (const [path, blob] of outputs) {
    undo.push(() => rm(partial(path)));
    // The flag catches two names that only a disk which ignores letter case takes for one.
    await attempt(path, async () => writeFile(partial(path), new Uint8Array(await blob.arrayBuffer()), { flag: 'wx' }));
  }
  for (const [path] of outputs) {
    await attempt(path, async () => {
      const exists = await stat(path).then(Boolean, () => false);
      if (exists) await rename(path, backup(path));
      undo.push(() => (exists ? rename(backup(path), path) : rm(path)));
      await rename(partial(path), path);
    });
  }
  await Promise.all(outputs.map(([path]) => rm(backup(path), { force: true })));
}
