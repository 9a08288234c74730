import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { WORKSPACES } from '../../../tools/steps/registry.mjs';
import { skipRasterising } from '../../support/pixels.js';
import { reported, under } from '../results.js';

const MODEL = /\.(glb|baked|png)$/;

/** The gzipped bytes of all but the model and its poster that a page has asked for by its viewer's first frame or, with `isIdle`, by the time that it rests. */
async function downloads(browser, url, folder, path, isIdle = false) {
  const page = await browser.newPage({ reducedMotion: 'reduce', serviceWorkers: 'block' });
  const paths = new Set();
  await skipRasterising(page.context());
  page.on('request', (request) => paths.add(new URL(request.url()).pathname));
  await page.addInitScript(() => {
    globalThis.drawn = new Promise((done) => {
      document.addEventListener('load', ({ target }) => target.localName === 'cullery-viewer' && done(), true);
    });
    // What is asked for after the first frame is not sent.
    const { fetch } = globalThis;
    globalThis.fetch = (...args) =>
      document.querySelector('cullery-viewer')?.loaded ? new Promise(() => {}) : fetch(...args);
  });
  await page.goto(url + path, { waitUntil: isIdle ? 'networkidle' : 'load' });
  if (!isIdle) await page.evaluate('drawn');
  await page.close();
  const files = [...paths]
    .filter((path) => !MODEL.test(path))
    .map((path) => join(folder, path))
    .filter(existsSync);
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
}

/** Embeds a workspace's sample, and unzips that into `folder`. Gives the path of its page, and the size of its baked scene. */
async function embed(browser, url, folder, workspace) {
  const page = await browser.newPage({ reducedMotion: 'reduce', serviceWorkers: 'block' });
  await skipRasterising(page.context());
  await page.goto(`${url}#${workspace}`);
  await page.locator('.counts').waitFor();
  const download = page.waitForEvent('download', { timeout: 120_000 });
  for (const name of ['Share', 'Embed…', 'Download the folder']) await page.getByRole('button', { name }).click();
  const files = Object.entries(unzipSync(readFileSync(await (await download).path())));
  await page.close();
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  const [path, baked] = files.find(([path]) => path.endsWith('.baked'));
  return { path: `${dirname(path)}/index.html`, baked: baked.length };
}

export async function size(browser, url, folder) {
  const ofViewer = (name, markup, isIdle) => {
    writeFileSync(join(folder, `${name}.html`), `<script type="module" src="element.js"></script>${markup}`);
    return downloads(browser, url, folder, `${name}.html`, isIdle);
  };
  const below = await ofViewer('below', '<cullery-viewer style="margin-top: 200vh">', true);
  const results = [under('Gzipped bytes before a viewer is in view', below, 15_000)];
  for (const workspace of WORKSPACES) {
    const bytes = await ofViewer(workspace, `<cullery-viewer workspace="${workspace}">`);
    results.push(under(`Gzipped bytes to the first frame, ${workspace}`, bytes, 500_000));
  }
  for (const workspace of ['body', 'rooms']) {
    const bytes = await ofViewer(`own-${workspace}`, `<cullery-viewer workspace="${workspace}" src="coarse.glb">`);
    results.push(under(`The same for a GLB in ${workspace}`, bytes, 900_000));
  }
  for (const workspace of WORKSPACES) {
    const { path, baked } = await embed(browser, url, folder, workspace);
    const bytes = await downloads(browser, url, folder, path);
    results.push(
      under(`The same for an embedded folder, ${workspace}`, bytes, workspace === 'detail' ? 600_000 : 500_000),
      reported("Its sample's baked scene", baked),
    );
  }
  return [...results, reported('The same for the studio', await downloads(browser, url, folder, 'index.html'))];
}
