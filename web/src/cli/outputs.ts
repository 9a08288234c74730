// Writing files, so that no output lands on another or on an input, and a failure leaves what was there.
import { writeFileSync } from 'node:fs';
import { mkdir, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { reason, watchReads } from '../jobs/disk.ts';

/** Writes a file in pieces, so that it is never in memory whole. */
export type Producer = (sink: { write(bytes: Uint8Array): void }) => Promise<unknown>;
export type Output = [path: string, content: Blob | Producer];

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

async function writeNew(path: string, content: Blob | Producer): Promise<void> {
  // The flag catches two names that only a disk which ignores letter case takes for one.
  const file = await open(path, 'wx');
  let failure: unknown;
  const write = (bytes: Uint8Array): void => {
    try {
      writeFileSync(file.fd, bytes);
    } catch (cause) {
      failure = cause;
      throw cause;
    }
  };
  try {
    if (content instanceof Blob) write(new Uint8Array(await content.arrayBuffer()));
    else await content({ write });
  } catch (cause) {
    throw failure ?? cause;
  } finally {
    await file.close();
  }
}

/** Writes all of them or none. `folder` is made if it is not there. */
export async function writeOutputs(outputs: Output[], folder?: string): Promise<void> {
  await checkOutputs(outputs.map(([path]) => path));
  const undo: (() => Promise<unknown>)[] = [];
  const attempt = (path: string, step: () => Promise<unknown>): Promise<unknown> =>
    step().catch(async (cause: unknown) => {
      for (const each of undo.reverse()) await each().catch(() => {});
      // What a producer throws is a whole sentence.
      throw cause instanceof Error && 'code' in cause
        ? new Error(`${path} cannot be written: ${reason(cause)}.`)
        : cause;
    });
  const partial = (path: string): string => `${path}.${process.pid}.part`;
  const backup = (path: string): string => `${path}.${process.pid}.old`;

  if (folder !== undefined) {
    await attempt(folder, async () => {
      const made = await mkdir(folder, { recursive: true });
      if (made) undo.push(() => rm(made, { recursive: true }));
    });
  }
  for (const [path, content] of outputs) {
    undo.push(() => rm(partial(path)));
    await attempt(path, () => writeNew(partial(path), content));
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
