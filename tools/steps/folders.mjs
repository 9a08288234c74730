// pkg/runtime.json: for each workspace, the files that Share → Embed copies into a folder, with their hashes.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { WORKSPACES } from './registry.mjs';
import { integrityOf } from './release.mjs';

/**
 * @param {import('esbuild').Metafile} metafile That of the element's bundle.
 * @param {string} release
 * @returns {void}
 */
export function listFolderFiles({ outputs }, release) {
  /** @type {(path: string) => string[]} */
  const withImports = (path) => [
    path,
    ...outputs[path].imports.filter(({ kind }) => kind === 'import-statement').flatMap(({ path }) => withImports(path)),
  ];
  /** @type {(source: string) => string[]} */
  const chunksOf = (source) =>
    Object.keys(outputs)
      .filter((path) => outputs[path].entryPoint === `web/src/${source}`)
      .flatMap(withImports);
  const lists = WORKSPACES.map((id) => {
    const shared = ['entries/folder.ts', 'element/live.ts', 'element/load-viewer.ts'];
    const scripts = [...shared, `workspace/${id}/viewer.ts`, `generated/${id}-viewer.js`].flatMap(chunksOf);
    const names = [...scripts.map((path) => basename(path)), `${id}-viewer.wasm`, 'embed.css'];
    return [id, Object.fromEntries(names.map((name) => [name, integrityOf(readFileSync(`pkg/${name}`))]))];
  });
  writeFileSync('pkg/runtime.json', JSON.stringify({ release, files: Object.fromEntries(lists) }));
}
