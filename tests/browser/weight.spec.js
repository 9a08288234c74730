// A page downloads only what its viewers need. `npm run bench -- size` counts the bytes.
import { readdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test as inDocs, settled } from '../support/docs.js';
import { io } from '../support/gltf.js';
import { grid } from '../support/levels.js';
import { saved } from '../support/models.js';
import { green, screenshot } from '../support/pixels.js';
import { asNextRelease } from '../support/releases.js';
import { serveFolder } from '../support/site.js';
import { quartered } from '../support/squares.js';
import { test } from '../support/studio.js';

function modulesOf(page) {
  const names = [];
  page.on('request', (request) => names.push(...(request.url().match(/[\w-]+\.wasm/) ?? [])));
  return names;
}

inDocs('a GLB needs only a viewer and a reader, and the jobs come when it is saved', async ({ show, page }) => {
  const modules = modulesOf(page);
  const { viewer } = await show(grid(2, 1, 3), { workspace: 'rooms' });
  expect(modules.sort()).toEqual(['rooms-reader.wasm', 'rooms-viewer.wasm']);
  expect(await viewer.evaluate(async (viewer) => (await viewer.save()).size)).toBeGreaterThan(500);
  expect(modules).toContain('rooms-jobs.wasm');
});

inDocs('a GLB whose texture lies beside it is shown with that, and downloaded once', async ({ show, page }, info) => {
  const { json, resources } = await io.writeJSON(quartered());
  for (const [name, bytes] of Object.entries(resources)) writeFileSync(info.outputPath(name), bytes);
  const text = Buffer.from(JSON.stringify(json).padEnd(4096));
  const words = Buffer.from(Uint32Array.of(2, 20 + text.length, text.length).buffer);
  writeFileSync(info.outputPath('a.glb'), Buffer.concat([Buffer.from('glTF'), words, Buffer.from('JSON'), text]));
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  expect((await screenshot((await show('a.glb')).viewer)).find(green).count).toBeGreaterThan(500);
  expect(asked.filter((url) => url.endsWith('a.glb'))).toHaveLength(1);
});

test('folders of several workspaces and releases share a page, each with only its own viewer', async ({
  studio,
  page,
  figurePath,
}, info) => {
  const snippets = [];
  await studio.open(figurePath);
  snippets.push(await studio.embedIn(info.outputPath('docs')));
  for (const name of ['hut', 'barn']) {
    await studio.open(await saved(grid(2, 1, 3), info.outputPath(`${name}.glb`)));
    snippets.push(await studio.embedIn(info.outputPath('docs')));
  }
  asNextRelease(info.outputPath('docs/barn'));
  const others = readdirSync(info.outputPath('docs/hut')).filter((name) => !/^element.*\.js$/.test(name));
  expect(others.sort()).toEqual(['embed.css', 'index.html', 'poster.png', 'rooms-viewer.wasm', 'scene.baked']);

  writeFileSync(info.outputPath('docs/index.html'), `<!doctype html>${snippets.join('')}`);
  const site = await serveFolder(info.outputPath('docs'));
  const missing = [];
  page.on('response', (response) => response.ok() || /favicon/.test(response.url()) || missing.push(response.url()));
  await page.goto(site.url);
  for (const [index, counts] of ['2,400 triangles', '2 rooms', '2 rooms'].entries()) {
    const viewer = page.locator('cullery-viewer').nth(index);
    await viewer.scrollIntoViewIfNeeded();
    await settled(viewer);
    await expect(viewer.locator('.counts')).toContainText(counts);
    await expect(viewer.evaluate((viewer) => viewer.save())).rejects.toThrow('holds no source files');
  }
  expect(missing).toEqual([]);
  site.close();
});
