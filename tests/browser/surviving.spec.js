// Work outlives whatever goes wrong around it.
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { culleryJson } from '../support/command.js';
import { io, patched } from '../support/gltf.js';
import { figure } from '../support/models.js';
import { Studio, test } from '../support/studio.js';

/** Gives the newest autosave, after `change` to its fields. */
function autosave(page, change = {}) {
  return page.evaluate(async (change) => {
    const result = (request) => new Promise((done) => request.addEventListener('success', () => done(request.result)));
    const projects = (await result(indexedDB.open('cullery')))
      .transaction('projects', 'readwrite')
      .objectStore('projects');
    const [newest] = (await result(projects.getAll()))
      .filter(({ id }) => id === (change.id ?? id))
      .sort((a, b) => b.time - a.time);
    await result(projects.put(Object.assign(newest, change)));
    return newest;
  }, change);
}

const takeOff = (studio, garment) =>
  studio
    .button(`Take off ${garment}`)
    .click()
    .then(() => studio.autosaved());

test('a tab that is killed in the middle of a stroke keeps the stroke', async ({
  studio,
  page,
  context,
  figurePath,
}) => {
  await studio.open(figurePath);
  await studio.button('Paint').click();
  const { x, y, width, height } = await studio.viewer.boundingBox();
  await page.mouse.move(x + width * 0.52, y + height * 0.25);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.52, y + height * 0.3, { steps: 3 });
  await studio.frame();
  const hidden = await studio.hidden();
  await page.waitForTimeout(1000);
  await studio.autosaved();
  const crashed = page.waitForEvent('crash');
  (await context.newCDPSession(page)).send('Page.crash').catch(() => {});
  await crashed;

  const next = await new Studio(await context.newPage(), studio.url).visit();
  await expect(next.name).toHaveText('figure.glb');
  expect([hidden > 0, await next.hidden()]).toEqual([true, hidden]);
});

test('a worker that crashes is a message, and the next one works', async ({ studio, page, figurePath }) => {
  await studio.open(figurePath);
  await studio.autosaved();
  const crash = () => {
    globalThis.postMessage = () => reportError(new Error('gone'));
  };
  await page.workers().at(-1).evaluate(crash);
  await studio.button('Auto').click();
  await expect(studio.alert).toContainText('has stopped. Nothing was changed.');
  await studio.auto();
  expect(await studio.hidden()).toBeGreaterThan(0);
});

test('after a trap in the page, the work can be saved, and comes back', async ({ studio, page, figurePath }) => {
  await studio.open(figurePath);
  await takeOff(studio, 'Coat');
  await studio.viewer.hover();
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.drawElementsInstanced = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
  });
  await page.mouse.wheel(0, 100);
  await expect(page.getByRole('dialog')).toContainText('figure.glb can no longer be edited on this page');
  const copy = await studio.download('Save a copy');
  const { meshes } = culleryJson('mask', copy, '-o', test.info().outputPath('out.glb'), '--method', 'probes');
  expect(meshes.find(({ name }) => name === 'Coat')).toMatchObject({ triangles: 384, removed: 384 });
  await studio.button('Reload').click();
  await page.waitForFunction(() => !document.querySelector('dialog[open]'));
  await expect(studio.button('Put on Coat')).toBeVisible();
});

test('a damaged or a newer autosave is left as it is, and the one before it opens', async ({
  studio,
  page,
  figurePath,
}) => {
  await studio.open(figurePath);
  await takeOff(studio, 'Coat');
  const spoilers = {
    'is damaged': (stored) => stored.slice(0, 99),
    'was saved by a newer Cullery': (stored) => stored.replace('"version":2', '"version":99'),
  };
  for (const [cause, spoil] of Object.entries(spoilers)) {
    await takeOff(studio, 'Shirt');
    const { id, stored } = await autosave(page, { stored: spoil((await autosave(page)).stored) });
    await page.reload();
    await expect(page.locator('.message')).toContainText(
      new RegExp(`${cause}.*The autosave before it is open instead`, 's'),
    );
    await expect(page.getByRole('button', { name: /^Put on/ })).toHaveAccessibleName('Put on Coat');
    await studio.autosaved();
    expect((await autosave(page, { id })).stored).toBe(stored);
  }
});

test('where the browser refuses all storage, it says so and still saves', async ({ studio, page, figurePath }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(globalThis, name, { get: refuse });
  });
  await page.reload();
  await studio.open(figurePath);
  await expect(studio.alert).toContainText('cannot be autosaved');
  await studio.button('Light or dark').click();
  expect(culleryJson('inspect', await studio.download('Save')).triangles).toBe(2400);
});

test('a dropped file that names another host does not reach it', async ({ studio, page }, info) => {
  const asked = [];
  const other = createServer((request, response) => asked.push(request.url) && response.end());
  await new Promise((listening) => other.listen(0, '127.0.0.1', listening));
  const host = `//127.0.0.1:${other.address().port}`;
  const name = (json) => {
    json.images = [{ uri: `http:${host}/a.png` }, { uri: `${host}/b.png` }];
  };
  writeFileSync(info.outputPath('far.glb'), patched(Buffer.from(await io.writeBinary(figure())), name));
  await studio.open(info.outputPath('far.glb'));
  await expect(page.locator('.problems')).toContainText('a.png did not come');
  writeFileSync(info.outputPath('far.obj'), `mtllib http:${host}/c.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n`);
  await studio.open(info.outputPath('far.obj'));
  await studio.frame();
  other.close();
  expect(asked).toEqual([]);
});
