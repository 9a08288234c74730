import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from '@playwright/test';
import { onDisk } from '../../web/src/jobs/disk.ts';
import { startFiles } from '../../web/src/jobs/files.ts';
import { gather } from '../../web/src/jobs/gather.ts';
import { findModulesBy } from '../../web/src/jobs/modules.ts';

findModulesBy((name) => WebAssembly.compile(readFileSync(`pkg/${name}.wasm`)));

/** Writes the GLB that an FBX or an OBJ is read as, and gives its path. */
export async function converted(path) {
  await startFiles();
  const output = test.info().outputPath(`${basename(path)}.glb`);
  writeFileSync(output, (await gather(onDisk(path))).model.bytes);
  return output;
}
