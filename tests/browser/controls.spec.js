import { expect } from '@playwright/test';
import { green, orange, solid } from '../support/pixels.js';
import { test } from '../support/studio.js';

test.beforeEach(({ studio, figurePath }) => studio.open(figurePath));

test('a guess is corrected in the inspector, and reset', async ({ studio, page }) => {
  await studio.auto();
  const hidden = await studio.hidden();
  await page.getByRole('searchbox').fill('SHI');
  await expect(page.locator('.row')).toHaveCount(1);
  await studio.button('Shirt').click();
  for (const [field, label] of [
    ['Layer', '0, never hidden'],
    ['Role', 'Other'],
  ]) {
    await page.getByRole('combobox', { name: field }).selectOption({ label });
    expect(await studio.hidden()).toBeLessThan(hidden);
    await studio.button(`Reset ${field}`).click();
    await expect.poll(() => studio.hidden()).toBe(hidden);
  }
});

test('a setting changes Auto, refuses what is out of range, and resets', async ({ studio, page }) => {
  const type = async (name, text) => {
    await page.getByRole('textbox', { name }).fill(text);
    await page.keyboard.press('Enter');
  };
  await page.getByRole('combobox', { name: 'Method' }).selectOption('Probes, one pose');
  await studio.auto();
  const hidden = await studio.hidden();
  await type('Covered corners', '1');
  await studio.button('Run Auto').click();
  await expect.poll(() => studio.hidden()).toBeGreaterThan(hidden);
  await type('Surface distance', '0,01');
  await expect(page.getByRole('slider', { name: 'Surface distance' })).toHaveValue('0.01');

  await type('Probe hit ratio', '7');
  await expect(studio.alert).toHaveText('Probe hit ratio must be from 0.1 to 1.');
  await expect(page.getByRole('textbox', { name: 'Probe hit ratio' })).toHaveValue('0.65');
  await studio.button('Reset Covered corners').click();
  await expect(page.getByRole('slider', { name: 'Covered corners' })).toHaveValue('2');
});

test('a morph slider reshapes the model, and one drag is one undo step', { tag: '@pixels' }, async ({
  studio,
  page,
}) => {
  const before = await studio.screenshot();
  const slider = page.getByRole('slider', { name: 'Bulge' });
  await slider.hover({ position: { x: 6, y: 8 } });
  const { x, y, width } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width, y + 8, { steps: 4 });
  await page.mouse.up();
  expect((await studio.screenshot()).find(solid).count).toBeGreaterThan(before.find(solid).count * 1.05);
  await page.keyboard.press('Control+z');
  await expect(studio.button('Undo')).toBeDisabled();
  expect((await studio.screenshot()).find(solid)).toEqual(before.find(solid));
});

test('the scrubber poses the model', { tag: '@pixels' }, async ({ studio, page }) => {
  const before = (await studio.screenshot()).find(solid);
  await page.getByRole('slider', { name: 'Time' }).fill('1');
  await expect(page.locator('.time')).toHaveText('1.00 / 2.00 s');
  expect((await studio.screenshot()).find(solid).x).toBeLessThan(before.x - 0.03);
});

test('the keyboard switches views, sizes the brush and moves the camera', { tag: '@pixels' }, async ({
  studio,
  page,
}) => {
  const after = async (key) => {
    await page.keyboard.press(key);
    return studio.screenshot();
  };
  await studio.auto();
  expect((await after('x')).find(green).count).toBeGreaterThan(1000);
  const mask = await after('x');
  const original = await after('1');
  const result = await after('3');
  expect([original, result].map((view) => view.find(orange).count < mask.find(orange).count / 10)).toEqual([
    true,
    true,
  ]);
  expect((await after('x')).find(solid).count).toBeLessThan(mask.find(solid).count * 0.8);

  await after('b');
  await after(']');
  await expect(page.getByRole('textbox', { name: 'Brush' })).toHaveValue('0.048');
  await page.keyboard.down('d');
  await expect.poll(async () => (await studio.screenshot()).find(solid).x).toBeLessThan(0.45);
  await page.keyboard.up('d');
  expect((await after('f')).find(solid).x).toBeCloseTo(0.5, 1);
  await after('?');
  await expect(page.getByRole('dialog', { name: 'Shortcuts' })).toContainText('Larger brush');
});

test('the theme and the panels are remembered, and a tablet has room for everything', async ({ studio, page }) => {
  await expect(page).toHaveURL(/#body$/);
  await studio.button('Light or dark').click();
  await studio.button('Outliner').click();
  await page.setViewportSize({ width: 768, height: 700 });
  await studio.visit();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(page.getByRole('searchbox')).toBeHidden();
  for (const name of ['Export', 'Auto', 'X-ray', 'Paint', 'Play or pause']) {
    await expect(studio.button(name)).toBeInViewport({ ratio: 1 });
  }
});
