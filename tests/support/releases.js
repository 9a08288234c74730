import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

/** Makes a copy of pkg/, or a folder from Share → Embed, that of another release. Gives its id. */
export function asNextRelease(folder) {
  const { release } = JSON.parse(readFileSync('pkg/runtime.json'));
  const next = [...release].reverse().join('');
  const changed = (bytes) => Buffer.from(bytes.toString('latin1').replaceAll(release, next), 'latin1');
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    if (/\.(js|json|html)$/.test(path)) writeFileSync(path, changed(readFileSync(path)));
    if (path.endsWith('.baked')) writeFileSync(path, gzipSync(changed(gunzipSync(readFileSync(path)))));
  }
  return next;
}
