// The three.js example as a page of the manual, with the Rooms sample as its level.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { BINDINGS } from './registry.mjs';

const FOLDER = 'pkg/manual/walk';

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
async function startModule(name) {
  const bindings = await import(pathToFileURL(`${BINDINGS}/${name}.js`).href);
  bindings.initSync({ module: readFileSync(`pkg/${name}.wasm`) });
  return bindings;
}

/**
 * Exports the sample as the studio would.
 * @returns {Promise<void>}
 */
async function writeLevel() {
  const editor = await startModule('rooms');
  const jobs = await startModule('rooms-jobs');
  const sample = editor.sample({});
  for (let missing = jobs.missingPage(sample); missing; missing = jobs.missingPage(sample)) {
    const [id, index] = missing;
    jobs.providePage(id, index, editor.encodeAsset(id)[index]);
  }
  const sources = jobs.sampleSources(sample);
  writeFileSync(`${FOLDER}/keep.glb`, jobs.exportAs(sample, { type: 'level' }, sources, () => {}).bytes);
  writeFileSync(`${FOLDER}/keep.culling`, jobs.exportAs(sample, { type: 'sidecar' }, sources, () => {}).bytes);
}

/** @returns {Promise<void>} */
export async function writeDemo() {
  const { build } = await import('esbuild');
  mkdirSync(FOLDER, { recursive: true });
  await writeLevel();
  await build({
    entryPoints: ['examples/rooms/page.js'],
    alias: { 'cullery/three': './pkg/three.js' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    outdir: FOLDER,
  });
  copyFileSync('pkg/runtime.wasm', `${FOLDER}/runtime.wasm`);
  copyFileSync('examples/rooms/page.css', `${FOLDER}/page.css`);
  const page = readFileSync('examples/rooms/index.html', 'utf8');
  const bundled = page.replace(/ *<script type="importmap">.*?<\/script>\n/s, '').replaceAll(`../../${FOLDER}/`, '');
  writeFileSync(`${FOLDER}/index.html`, bundled);
}
