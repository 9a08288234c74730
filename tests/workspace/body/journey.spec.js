// The main job, from the drop to the engine.
import { expect } from '@playwright/test';
import { meshesOf, posedByThree, validationErrors } from '../../support/gltf.js';
import { orange, solid } from '../../support/pixels.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { test } from '../../support/studio.js';

const total = (meshes) => Object.values(meshes).flat().length;

async function maskAndExport(studio, path) {
  const { page } = studio;
  await studio.open(path);
  const still = await studio.screenshot();
  const lit = still.find((r, g, b, a) => a === 255 && Math.max(r, g, b) > 90);
  expect(lit.count).toBeGreaterThan(still.find(solid).count / 2);
  await studio.button('Play or pause').click();
  await expect.poll(async () => (await studio.screenshot()).hash).not.toBe(still.hash);
  await page.getByLabel('Clip').selectOption('Rest pose');

  await studio.auto();
  const byAuto = await studio.hidden();
  const marked = (await studio.screenshot()).find(orange);
  expect(marked.count).toBeGreaterThan(2000);

  await studio.button('Paint').click();
  await studio.drag([0.51, 0.19], [0.51, 0.21]);
  const painted = await studio.hidden();
  expect(painted).toBeGreaterThan(byAuto);
  await page.keyboard.down('Shift');
  await studio.drag([marked.x, marked.y - 0.1], [marked.x, marked.y - 0.05]);
  await page.keyboard.up('Shift');
  expect(await studio.hidden()).toBeLessThan(painted);
  await page.keyboard.press('Control+z');
  expect(await studio.hidden()).toBe(painted);

  await studio.autosaved();
  await page.reload();
  await expect(studio.name).toHaveText(path.split(/[\\/]/).pop());
  expect(await studio.hidden()).toBe(painted);

  const exported = await studio.download('Export');
  expect(await validationErrors(exported)).toEqual([]);
  expect(total(await meshesOf(exported))).toBe(total(await meshesOf(path)) - painted);
  const start = await posedByThree(exported, 'Body', 0);
  const later = await posedByThree(exported, 'Body', 0.4);
  const original = new Set(await posedByThree(path, 'Body', 0.4));
  expect(later.some((point, index) => point !== start[index])).toBe(true);
  expect(later.every((point) => original.has(point))).toBe(true);
}

test('an artist masks a layered coat, reloads, and exports it', { tag: ['@slow', '@pixels'] }, async ({ studio }) => {
  test.skip(!hasRealFiles);
  await maskAndExport(studio, realFile('characters/f_layered_coat.glb'));
});

test('the same on a figure made here', { tag: '@pixels' }, async ({ studio, figurePath }) => {
  await maskAndExport(studio, figurePath);
});

test('the sample is masked, comes back after a reload, and exports', async ({ studio }) => {
  await studio.auto();
  const hidden = await studio.hidden();
  await studio.autosaved();
  await studio.visit();
  expect(await studio.hidden()).toBe(hidden);
  const exported = await studio.download('Export');
  expect(await validationErrors(exported)).toEqual([]);
  const left = total(await meshesOf(exported)).toLocaleString('en');
  await expect(studio.page.locator('.counts')).toContainText(`${left} left`);
});
