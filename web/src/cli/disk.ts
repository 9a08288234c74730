import { onDisk } from '../jobs/disk.ts';
import * as files from '../jobs/files.ts';
import { startFiles } from '../jobs/start.ts';
import type { Sourced, Wanted } from '../jobs/types.ts';
import { progress } from './progress.ts';

/** Opens a model with its side files, or a project. */
export async function openFile(path: string, wanted: Wanted = { purpose: 'body' }): Promise<Sourced> {
  await startFiles();
  return files.open(onDisk(path), wanted, progress);
}
