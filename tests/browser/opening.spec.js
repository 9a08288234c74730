import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { patched } from '../support/gltf.js';
import { figure, saved } from '../support/models.js';
import { test } from '../support/studio.js';

const at = (...names) => test.info().outputPath(...names);

test('a .gltf opens with its side files or as a folder, and a missing one is named', async ({ studio, page }) => {
  mkdirSync(at('kit'));
  const model = await saved(figure(), at('kit', 'figure.gltf'));
  const buffer = at('kit', 'figure.bin');
  await studio.drop(model);
  await expect(studio.alert).toContainText('figure.gltf needs figure.bin, wool.png');

  await studio.button('Open').click();
  const [picker] = await Promise.all([page.waitForEvent('filechooser'), studio.button('Open files…').click()]);
  await picker.setFiles([buffer, model]);
  await expect(page.locator('.problems')).toContainText('The texture wool.png did not come');
  await expect(studio.alert).toHaveCount(0);

  await studio.drop(at('kit', 'wool.png'));
  await expect(page.locator('.problems')).toBeHidden();
  await studio.download('Save');

  copyFileSync(model, at('kit', 'other.GLTF'));
  await studio.drop(at('kit'));
  await studio.button('kit/other.GLTF').click();
  await expect(studio.name).toHaveText('other.GLTF');
  await expect(page.locator('.problems')).toBeHidden();
});

test('a damaged or foreign file is explained, and the open project is untouched', async ({ studio, figurePath }) => {
  await studio.open(figurePath);
  await studio.auto();
  const hidden = await studio.hidden();
  for (const [name, cause] of [
    ['cut.glb', 'cut.glb is damaged: it is cut short'],
    ['cut.cullery', 'cut.cullery is damaged: it is not a whole zip'],
    ['scene.blend', 'scene.blend is not a kind of file that Cullery opens'],
  ]) {
    writeFileSync(at(name), readFileSync(figurePath).subarray(0, 9000));
    await studio.drop(at(name));
    await expect(studio.alert.last()).toContainText(cause);
  }
  await expect(studio.name).toHaveText('figure.glb');
  expect(await studio.hidden()).toBe(hidden);
});

test('opening shows progress, can be cancelled, and works afterwards', async ({ studio, page, figurePath }) => {
  const held = new Promise((resolve) => page.route('**/files.wasm?*', resolve, { times: 1 }));
  await studio.drop(figurePath);
  await expect(page.getByRole('progressbar', { name: 'Opening figure.glb' })).toBeVisible();
  await studio.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await (await held).continue();
  await expect(studio.name).toHaveText('Mannequin.glb');
  await expect(studio.alert).toHaveCount(0);
  await studio.open(figurePath);
});

test('names stay text', async ({ studio, page, figurePath }) => {
  const name = '<img src=x> & Coat';
  const rename = ({ nodes }) =>
    Object.assign(
      nodes.find((node) => node.name === 'Coat'),
      { name },
    );
  writeFileSync(figurePath, patched(readFileSync(figurePath), rename));
  await studio.open(figurePath);
  await studio.button(name).click();
  await expect(page.getByLabel('Inspector').last()).toContainText(name);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('a file that is dropped just after a click on a tab opens in that tab', async ({ studio, page, figurePath }) => {
  await expect(studio.button('Auto')).toBeVisible();
  // The click's `hashchange` then still waits when the studio hears of the drop.
  await page.evaluate(() => addEventListener('drop', () => document.querySelector('[href="#rooms"]').click(), true));
  await studio.open(figurePath);
  await expect(page.getByRole('link', { name: 'Rooms' })).toHaveAttribute('aria-current', 'page');
});
