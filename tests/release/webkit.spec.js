import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { findWebKitDriver } from '../../tools/steps/browser.mjs';
import { WORKSPACES } from '../../tools/steps/registry.mjs';
import { startDisplay } from '../support/display.js';
import { figure, saved } from '../support/models.js';
import { serveFolder } from '../support/site.js';
import { quartered } from '../support/squares.js';
import { launchWebKit } from '../support/webkit.js';

const folder = join(tmpdir(), 'cullery-webkit-');
let root;
let display;
let site;
let browser;

test.beforeAll(async () => {
  expect(findWebKitDriver(), 'Put WebKitWebDriver on PATH').toBeDefined();
  root = mkdtempSync(folder);
  cpSync('pkg', root, { recursive: true });
  [display, site] = await Promise.all([startDisplay(), serveFolder(root)]);
});

test.beforeEach(async () => {
  browser = await launchWebKit(findWebKitDriver(), display.env);
});

test.afterEach(() => browser?.close());

test.afterAll(() => {
  site?.close();
  display?.close();
  rmSync(root, { recursive: true });
});

const textOf = (selector) => browser.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
const eventually = (ask) => expect.poll(ask, { timeout: 200_000 });

function shown(path) {
  return browser
    .goto(site.url + path)
    .then(() => eventually(() => browser.evaluate(() => document.querySelector('cullery-viewer')?.loaded)).toBe(true));
}

/** How many colours the middle of the window has. A blank or a flat image has a few. */
async function colours(name) {
  const image = await browser.screenshot();
  writeFileSync(test.info().outputPath(`${name}.png`), PNG.sync.write(image));
  const middle = new PNG({ width: 200, height: 200 });
  PNG.bitblt(image, middle, (image.width - 200) >> 1, (image.height - 200) >> 1, 200, 200, 0, 0);
  return new Set(new Uint32Array(new Uint8Array(middle.data).buffer)).size;
}

for (const workspace of WORKSPACES) {
  test(`${workspace} draws its sample in WebKit, in the element and in the studio`, async () => {
    await shown(`embed.html?workspace=${workspace}`);
    expect(await colours('element')).toBeGreaterThan(500);
    await browser.goto(`${site.url}index.html#${workspace}`);
    await eventually(() => textOf('.counts')).toMatch(/\d/);
    await eventually(() => colours('studio')).toBeGreaterThan(500);
    expect(await textOf('[role=alert]')).toBeNull();
  });
}

test('a texture keeps its colour under zero alpha', async () => {
  const model = quartered();
  model.getRoot().listMaterials()[0].setAlphaMode('OPAQUE');
  const clearGreen = PNG.sync.write({ width: 1, height: 1, data: Buffer.from([0, 255, 0, 0]) });
  model.getRoot().listTextures()[0].setImage(clearGreen);
  await saved(model, join(root, 'clear.glb'));
  await shown('embed.html?src=clear.glb&controls=none');
  const { data, width, height } = await browser.screenshot();
  const [red, green] = data.subarray(4 * ((height >> 1) * width + (width >> 1)));
  expect([red < 100, green > 150]).toEqual([true, true]);
});

test('a private window autosaves a file with its work, and opens both again', async () => {
  const bytes = [...readFileSync(await saved(figure(), join(root, 'figure.glb')))];
  await browser.goto(`${site.url}index.html`);
  await eventually(() => textOf('.file-name')).toContain('Mannequin');
  const storesBlobs = await browser.evaluate(async () => {
    const done = (request) => new Promise((end) => Object.assign(request, { onsuccess: end, onerror: end }));
    const opening = Object.assign(indexedDB.open('probe'), {
      onupgradeneeded: () => opening.result.createObjectStore('blobs'),
    });
    await done(opening);
    const store = opening.result.transaction('blobs', 'readwrite').objectStore('blobs');
    return (await done(store.put(new Blob(['a']), 1))).type === 'success';
  });
  expect(storesBlobs, 'The window is not private').toBe(false);

  await browser.evaluate((bytes) => {
    const files = [new File([Uint8Array.from(bytes)], 'figure.glb')];
    const items = files.map((file) => ({ kind: 'file', webkitGetAsEntry: () => null, getAsFile: () => file }));
    const dataTransfer = { types: ['Files'], files, items };
    document.body.dispatchEvent(Object.assign(new Event('drop', { bubbles: true }), { dataTransfer }));
  }, bytes);
  await eventually(() => textOf('.file-name')).toContain('figure.glb');
  await browser.evaluate(() => document.querySelector('[aria-label="Take off Coat"]').click());
  await eventually(() => textOf('[aria-label="Put on Coat"]')).not.toBeNull();
  await eventually(() => textOf('.autosave')).toContain('Autosaved');
  await browser.reload();
  await eventually(() => textOf('[aria-label="Put on Coat"]')).not.toBeNull();
  expect(await textOf('[role=alert]')).toBeNull();
});
