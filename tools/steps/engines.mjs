// Packs what users put into their engines.
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

/** A fixed date, so that the same sources give the same zip. */
const MODIFIED = new Date(2020, 0, 1);

/** @type {(folder: string) => string[]} */
const pathsIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .sort();

/**
 * @param {string} folder
 * @param {string} prefix What each path starts with in the zip.
 * @param {string} zip
 * @returns {Promise<void>}
 */
async function writeZip(folder, prefix, zip) {
  // This file is loaded before the set-up has installed any package.
  const { zipSync } = await import('fflate');
  const files = pathsIn(folder).filter((path) => statSync(`${folder}/${path}`).isFile());
  const entries = files.map((path) => [prefix + path, readFileSync(`${folder}/${path}`)]);
  writeFileSync(zip, zipSync(Object.fromEntries(entries), { mtime: MODIFIED }));
}

/**
 * Unity ignores a file of a read-only package unless it has a .meta file with a GUID.
 * @param {string} folder
 * @returns {void}
 */
function writeUnityMetas(folder) {
  for (const path of pathsIn(folder)) {
    const guid = createHash('md5').update(`cullery/${path}`).digest('hex');
    const kind = statSync(`${folder}/${path}`).isDirectory() ? 'folderAsset: yes\n' : '';
    writeFileSync(`${folder}/${path}.meta`, `fileFormatVersion: 2\nguid: ${guid}\n${kind}`);
  }
}

/** @returns {Promise<void>} */
export async function packEngines() {
  cpSync('engines', 'pkg', { recursive: true });
  cpSync('LICENSE', 'pkg/godot/addons/cullery/LICENSE');
  cpSync('LICENSE', 'pkg/unity/LICENSE.md');
  writeUnityMetas('pkg/unity');
  await writeZip('pkg/godot', '', 'pkg/cullery-godot.zip');
  await writeZip('pkg/unity', 'dev.cullery.importer/', 'pkg/cullery-unity.zip');
}
