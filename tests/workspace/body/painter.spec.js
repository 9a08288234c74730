// The hotbar, the wardrobe, the check and the exports, in the studio.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { culleryJson } from '../../support/command.js';
import { meshesOf } from '../../support/gltf.js';
import { figureOf, saved } from '../../support/models.js';
import { green, orange, screenshot, solid } from '../../support/pixels.js';
import { serveFolder } from '../../support/site.js';
import { test } from '../../support/studio.js';

const at = (name) => test.info().outputPath(name);

test('the hotbar paints for one garment on either tab, previews, and is dragged', { tag: '@pixels' }, async ({
  studio,
  page,
  figurePath,
}) => {
  await studio.open(figurePath);
  await studio.button('Coat').click();
  await studio.button('Open painter').click();
  const hotbar = page.getByRole('region', { name: 'Painter' });
  const tally = page.locator('.hotbar output');
  await expect(hotbar.getByRole('heading')).toHaveText('Mask: [Torso] Coat');
  await expect(tally).toHaveText('0 triangles');
  await studio.drag([0.52, 0.68], [0.52, 0.72]);
  await expect(tally).toHaveText(`${await studio.hidden()} triangles`);
  const one = await studio.hidden();
  await studio.button('Grow').click();
  expect(await studio.hidden()).toBeGreaterThan(one);

  await studio.button('On garments').click();
  await expect(hotbar.getByRole('combobox', { name: 'Target' })).toContainText('[L2] [Torso] Shirt');
  await hotbar.getByRole('checkbox', { name: 'Preview culled result' }).check();
  await expect(hotbar).toContainText('The preview is on');
  await hotbar.getByRole('checkbox', { name: 'Preview culled result' }).uncheck();
  await studio.drag([0.52, 0.68], [0.52, 0.72]);
  await expect(tally).toHaveText(/^[1-9]\d* triangle/);
  await hotbar.getByRole('checkbox', { name: 'Draw mask overlay' }).uncheck();
  expect((await studio.screenshot()).find(orange).count).toBeLessThan(50);

  const before = await hotbar.boundingBox();
  await page.mouse.move(before.x + 60, before.y + 14);
  await page.mouse.down();
  await page.mouse.move(before.x + 260, before.y + 14, { steps: 2 });
  await page.mouse.up();
  expect((await hotbar.boundingBox()).x).toBeCloseTo(before.x + 200, 0);
  await studio.button('Close painter').click();
  await expect(hotbar).toHaveCount(0);
});

test('a click explains a triangle, and the check finds a painted hole and fixes it', { tag: '@pixels' }, async ({
  studio,
  page,
  figurePath,
}) => {
  await studio.open(figurePath);
  await studio.auto();
  const hidden = await studio.hidden();
  await studio.drag([0.5, 0.65], [0.5, 0.65]);
  await expect(page.locator('.reasons')).toContainText('Shirt hides it, since Auto found it covered. The cloth was');

  await studio.button('Paint').click();
  await studio.drag([0.52, 0.25], [0.52, 0.3]);
  await studio.button('Check').click();
  const worst = page.getByRole('list', { name: 'Findings' }).getByRole('listitem').first();
  await worst.getByRole('button', { name: /Cut away: Body/ }).click();
  await expect(studio.button('Result')).toHaveAttribute('aria-pressed', 'true');
  const outline = (await studio.screenshot()).find((r, g, b, a) => a > 200 && r > 200 && g < 120 && b > 150);
  expect([outline.count > 100, Math.abs(outline.x - 0.5) < 0.1]).toEqual([true, true]);
  await worst.getByRole('button', { name: /^Fix/ }).click();
  expect(await studio.hidden()).toBe(hidden);
});

test('a garment file is added, masked by a rebuild, rebound, kept through a reload and removed', async ({
  studio,
  page,
}) => {
  await studio.open(await saved(figureOf('Body', 'Shirt'), at('hero.glb')));
  await studio.auto();
  const hidden = await studio.hidden();
  const [picker] = await Promise.all([page.waitForEvent('filechooser'), studio.button('Add garment…').click()]);
  await picker.setFiles(await saved(figureOf('Coat'), at('coat.glb')));
  await expect.poll(() => studio.hidden()).toBeGreaterThan(hidden);

  await page.getByText('Bones: 2 of 2 matched').click();
  await page.getByRole('combobox', { name: 'Spine' }).selectOption('None');
  await expect(page.getByRole('combobox', { name: 'Spine' })).toContainText('Follows Hips');
  await studio.autosaved();
  await studio.visit();
  await studio.button('Coat').click();
  await expect(page.getByText('Bones: 1 of 2 matched')).toBeVisible();
  await studio.button('Remove file').click();
  await expect(studio.button('Coat')).toHaveCount(0);
  await studio.button('Undo').click();
  expect(Object.keys(await meshesOf(await studio.download('Export')))).toEqual(['Body', 'Shirt', 'Coat']);
});

test('masks go out as JSON and as textures, and come back by a drop', async ({ studio, page, figurePath }) => {
  await studio.open(figurePath);
  await studio.auto();
  const hidden = await studio.hidden();
  await studio.button('More exports').click();
  const json = await studio.download('Masks as JSON');
  await studio.button('More exports').click();
  await studio.button('Mask textures…').click();
  await page.getByRole('radio', { name: 'Centroid' }).check();
  const [zip] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  expect(readFileSync(await zip.path()).includes('Shirt.Body.Body_1.centroid.png')).toBe(true);

  await studio.button('Undo').click();
  await studio.drop(json);
  await expect.poll(() => studio.hidden()).toBe(hidden);
  writeFileSync(at('notes.json'), '{}');
  await studio.drop(at('notes.json'));
  await expect(studio.alert.last()).toContainText('notes.json is not a mask file');
});

test('the three.js example swaps the clothes of a swappable export', { tag: '@pixels' }, async ({
  page,
  figurePath,
}) => {
  culleryJson('mask', figurePath, '-o', at('swap.glb'), '--swappable');
  const site = await serveFolder('.');
  await page.goto(`${site.url}examples/swap/`);
  await page.getByLabel('Swappable model').setInputFiles(at('swap.glb'));
  await expect(page.getByLabel('Coat')).toBeChecked();
  const dressed = await screenshot(page.locator('body'));
  for (const name of ['Coat', 'Shirt']) await page.getByLabel(name).uncheck();
  const bare = await screenshot(page.locator('body'));
  expect([dressed.find(green).count > 1000, bare.find(green).count]).toEqual([true, 0]);
  // With the skin whole again, the column is hardly thinner than it was dressed.
  expect(bare.find(solid).count / dressed.find(solid).count).toBeGreaterThan(0.94);
  site.close();
});
