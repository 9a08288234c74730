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

/** Writes them all beside their paths first, so that a failure leaves what was there. */
export async function replaceFiles(files: Map<string, Blob>): Promise<void> {
  const partial = (path: string): string => `${path}.${process.pid}.part`;
  const each = async (step: (path: string, blob: Blob) => Promise<void>): Promise<void> => {
    for (const [path, blob] of files) {
      await step(path, blob).catch(async (cause: unknown) => {
        await Promise.allSettled([...files.keys()].map((path) => rm(partial(path))));
        throw new Error(`${path} cannot be written: ${reason(cause)}.`);
      });
    }
  };
  await each(async (path, blob) => writeFile(partial(path), new Uint8Array(await blob.arrayBuffer())));
  await each((path) => rename(partial(path), path));
}

export const replaceFile = (path: string, blob: Blob): Promise<void> => replaceFiles(new Map([[path, blob]]));
