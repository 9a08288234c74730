// What tells the files of this build from those of any other.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { BINDINGS, MODULES } from './registry.mjs';

/**
 * A file's hash, as subresource integrity writes it.
 * @param {string | Uint8Array} content
 * @returns {string}
 */
export const integrityOf = (content) => `sha256-${createHash('sha256').update(content).digest('base64')}`;

/**
 * The paths of the files under a folder, from that folder, in order.
 * @param {string} folder
 * @returns {string[]}
 */
export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'));
  return paths.filter((path) => statSync(`${folder}/${path}`).isFile()).sort();
}

/**
 * Tells the TypeScript the hash of each module in pkg/, and the release, which changes with any of those or of the scripts.
 * @returns {string} The release.
 */
export function writeRelease() {
  const hashes = Object.fromEntries(MODULES.map((name) => [name, integrityOf(readFileSync(`pkg/${name}.wasm`))]));
  const sources = filesUnder('web').filter((path) => !/^src\/(generated|registry)\//.test(path));
  const hash = createHash('sha256').update(JSON.stringify(hashes)).update(readFileSync('package-lock.json'));
  for (const path of sources) hash.update(readFileSync(`web/${path}`));
  const release = hash.digest('hex').slice(0, 16);
  writeFileSync(`${BINDINGS}/release.ts`, `export const RELEASE: string = '${release}';\n`);
  writeFileSync(
    `${BINDINGS}/module-hashes.ts`,
    `export const HASHES: Record<string, string> = ${JSON.stringify(hashes)};\n`,
  );
  return release;
}
