import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { onDisk, reason } from '../jobs/disk.ts';
import * as files from '../jobs/files.ts';
import { startFiles } from '../jobs/start.ts';
import type { Sourced, Wanted } from '../jobs/types.ts';
import { progress } from './progress.ts';

/** Opens a model with its side files, or a project. */
export async function openFile(path: string, wanted: Wanted = { purpose: 'body' }): Promise<Sourced> {
  await startFiles();
  return files.open(onDisk(path), wanted, progress);
}

export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [one, other] = await Promise.all([a, b].map((path) => stat(path, { bigint: true }).catch(() => undefined)));
  return one !== undefined && one.dev === other?.dev && one.ino === other.ino;
}

/** Writes beside `path` first, so that a failure leaves what was there. */
export async function replaceFile(path: string, blob: Blob): Promise<void> {
  const partial = `${path}.${process.pid}.part`;
  try {
    await writeFile(partial, new Uint8Array(await blob.arrayBuffer()));
    await rename(partial, path);
  } catch (cause) {
    await rm(partial, { force: true });
    throw new Error(`${path} cannot be written: ${reason(cause)}.`);
  }
}
