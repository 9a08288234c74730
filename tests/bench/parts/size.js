import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { WORKSPACES } from '../../../tools/steps/registry.mjs';
import { reported, under } from '../results.js';

/** The gzipped bytes of all that a page has asked for by its viewer's first frame or, with `isIdle`, by the time that it rests. */
async function downloads(browser, url, folder, path, isIdle = false) {
  const page = await browser.newPage({ reducedMotion: 'reduce', serviceWorkers: 'block' });
  const paths = new Set();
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
  const files = [...paths].map((path) => join(folder, path)).filter(existsSync);
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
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
  return [...results, reported('The same for the studio', await downloads(browser, url, folder, 'index.html'))];
}
