import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from '@playwright/test';
import { onDisk } from '../../web/src/jobs/disk.ts';
import { load } from '../../web/src/jobs/files.ts';
import { gather } from '../../web/src/jobs/gather.ts';

const compiled = (name) => new WebAssembly.Module(readFileSync(`pkg/${name}.wasm`));
load(compiled('files'), async () => compiled('convert'));

/** Writes the GLB that an FBX or an OBJ is read as, and gives its path. */
export async function converted(path) {
  const output = test.info().outputPath(`${basename(path)}.glb`);
  writeFileSync(output, (await gather(onDisk(path))).model.bytes);
  return output;
}
