// Measures whatever is in pkg/, in Chromium. docs/performance.md gives the method.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../../tools/steps/browser.mjs';
import { BINDINGS } from '../../tools/steps/registry.mjs';
import { saved } from '../support/models.js';
import { hasRealFiles, realFile } from '../support/shared.js';
import { serveFolder } from '../support/site.js';
import { limb } from './models.js';
import { computing, masking } from './parts/body.js';
import { cores } from './parts/cores.js';
import { detail } from './parts/detail.js';
import { drawing } from './parts/drawing.js';
import { furniture } from './parts/furniture.js';
import { generate } from './parts/generate.js';
import { godot } from './parts/godot.js';
import { lods } from './parts/lods.js';
import { rooms } from './parts/rooms.js';
import { runtime } from './parts/runtime.js';
import { scale } from './parts/scale.js';
import { size } from './parts/size.js';
import { denoising, living, vegetation } from './parts/vegetation.js';

const folder = mkdtempSync(join(tmpdir(), 'cullery-bench-'));
cpSync('pkg', folder, { recursive: true });
cpSync(join(BINDINGS, 'bench.wasm'), join(folder, 'bench.wasm'));
writeFileSync(join(folder, 'blank.html'), '<!doctype html>');
await saved(limb(250, 400), join(folder, 'limb.glb'));
await saved(limb(40, 40), join(folder, 'coarse.glb'));
const outfits = hasRealFiles
  ? readdirSync(realFile('characters')).filter((name) => /^[fm]_.*\.glb$/.test(name))
  : [undefined];
for (const name of outfits.filter(Boolean))
  writeFileSync(join(folder, name), readFileSync(realFile(`characters/${name}`)));
await build({
  entryPoints: [
    'page',
    'rooms',
    'runtime',
    'furniture',
    'vegetation',
    'living',
    'culling',
    'denoising',
    'detail',
    'frames',
    'scale',
    'peer-viewer',
  ].map((name) => `tests/bench/${name}.js`),
  alias: { 'cullery/three': './pkg/three.js' },
  minify: true,
  bundle: true,
  format: 'esm',
  outdir: folder,
});

const { url, close } = await serveFolder(folder);
const browser = await chromium.launch(launchOptions());
try {
  const parts = {
    geometry: () => computing(browser, url),
    body: () => masking(browser, url, outfits),
    rooms: () => rooms(browser, url, folder),
    generate: () => generate(folder),
    runtime: () => runtime(browser, url, folder),
    furniture: () => furniture(browser, url, folder),
    vegetation: () => vegetation(browser, url),
    living: () => living(browser, url, folder),
    denoising: () => denoising(browser, url),
    cores: () => cores(browser, url),
    detail: () => detail(browser, url),
    lods,
    godot,
    drawing: () => drawing(browser, url, folder, outfits[0]),
    scale: () => scale(browser, url, folder),
    size: () => size(browser, url, folder),
  };
  const named = Object.keys(parts).filter((part) => process.argv.includes(part));
  const results = [];
  for (const part of named.length > 0 ? named : Object.keys(parts))
    results.push(...(await parts[part]()).map((result) => ({ ...result, value: Number(result.value.toFixed(3)) })));
  if (process.argv.includes('--json')) console.log(JSON.stringify(results, null, 2));
  else console.table(results);
} finally {
  await browser.close();
  close();
  rmSync(folder, { recursive: true });
}
