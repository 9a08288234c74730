// Measures whatever is in pkg/, in Chromium. docs/performance.md gives the method.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../../tools/steps/browser.mjs';
import { builder, saved, tube } from '../support/models.js';
import { serveFolder } from '../support/site.js';

const atLeast = (name, value, target) => ({ name, value, target, met: value >= target });
const under = (name, value, target) => ({ name, value, target, met: value < target });
const reported = (name, value) => ({ name, value, target: null, met: true });

/** A folded limb, and a sleeve that is the same a centimetre further out. */
function limb(around, rings) {
  const { document, accessor, node } = builder();
  for (const [name, gap] of Object.entries({ Body: 0, Shirt: 0.01 })) {
    const { points, corners } = tube(1, 0, 1.6, around, rings);
    const folded = points.map(([x, y, z]) => {
      const radius = 0.18 + gap + 0.03 * Math.sin(5 * y + 2 * x) + 0.006 * Math.sin(60 * y + 9 * z);
      return [x * radius, y, z * radius];
    });
    const primitive = document.createPrimitive().setIndices(accessor(corners, Uint32Array));
    node(name, primitive.setAttribute('POSITION', accessor(folded)));
  }
  return document;
}

async function computing(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const measure = (name) => page.evaluate(async (name) => (await import('./page.js'))[name](), name);
  const [rays, brush] = [await measure('rays'), await measure('brush')];
  await page.close();
  return [
    reported('BVH build, ms', rays.build.ours),
    reported('BVH build in three-mesh-bvh, ms', rays.build.peer),
    atLeast('BVH build, times as fast', rays.build.peer / rays.build.ours, 1.5),
    reported('Short rays, ms', rays.cast.ours),
    reported('Short rays in three-mesh-bvh, ms', rays.cast.peer),
    atLeast('Short rays, times as fast', rays.cast.peer / rays.cast.ours, 4),
    under('Short rays that slip through', rays.missed.ours, 1),
    reported('Short rays that slip through in three-mesh-bvh', rays.missed.peer),
    under('Brush step, ms', brush.step, 2),
    reported('Brush step, mean with stalls, ms', brush.meanStep),
    reported('First brush hover on a new pose, ms', brush.hover),
  ];
}

async function firstFrame(browser, url, folder, what, path) {
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1280, height: 720 } });
  const paths = new Set();
  page.on('response', (response) => response.ok() && paths.add(new URL(response.url()).pathname));
  await page.addInitScript(() => {
    const isViewer = ({ target }) => target.localName === 'cullery-viewer';
    globalThis.drawn = new Promise((done) =>
      document.addEventListener('load', (event) => isViewer(event) && done(), true),
    );
  });
  await page.goto(url + path);
  await page.evaluate('drawn');
  await page.close();
  const bytes = [...paths].reduce(
    (sum, path) => sum + gzipSync(readFileSync(join(folder, path)), { level: 9 }).length,
    0,
  );
  return reported(`Gzipped bytes to the first frame, ${what}`, bytes);
}

const folder = mkdtempSync(join(tmpdir(), 'cullery-bench-'));
cpSync('pkg', folder, { recursive: true });
writeFileSync(join(folder, 'blank.html'), '<!doctype html>');
writeFileSync(join(folder, 'element.html'), '<script type="module" src="element.js"></script><cullery-viewer>');
await saved(limb(250, 400), join(folder, 'limb.glb'));
await saved(limb(40, 40), join(folder, 'coarse.glb'));
await build({ entryPoints: ['tests/bench/page.js'], bundle: true, format: 'esm', outdir: folder });

const [{ url, close }, browser] = [await serveFolder(folder), await chromium.launch(launchOptions())];
try {
  const results = [
    ...(await computing(browser, url)),
    await firstFrame(browser, url, folder, 'studio', 'index.html'),
    await firstFrame(browser, url, folder, 'element', 'element.html'),
  ].map((result) => ({ ...result, value: Number(result.value.toFixed(2)) }));
  if (process.argv.includes('--json')) console.log(JSON.stringify(results, null, 2));
  else console.table(results);
} finally {
  await browser.close();
  close();
  rmSync(folder, { recursive: true });
}
