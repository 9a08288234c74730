import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { HALL, schematic, written } from '../../support/builds.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { test } from '../../support/studio.js';

test("a build is furnished from Nexo's folder, checked, tuned, kept through a reload, and exported", async ({
  studio,
  page,
}, info) => {
  const at = written(HALL, info.outputPath());
  const counts = page.locator('.counts');
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(at('hall.schem'), at('Nexo'));
  await expect(page).toHaveURL(/#furniture$/);
  await expect(counts).toContainText('3 items');
  await studio.drop(at('placements.csv'));
  await expect(counts).toContainText('of 5 pieces');

  await page.locator('.inspector summary', { hasText: 'Player' }).click();
  await page.getByLabel('Feet X').fill('2,5');
  await page.keyboard.press('Enter');
  await page.getByLabel('Search by name').fill('tall');
  await studio.button('tall').click();
  await expect(page.locator('.steps [aria-current]')).toContainText('all seven are blocked');
  await expect(page.getByRole('list', { name: 'The seven rays' })).toContainText('stone at 8, 2');
  await expect(page.getByRole('list', { name: 'Packets' })).toContainText('tall');

  await studio.button('Check').click();
  await expect(page.getByRole('list', { name: 'Mis-culls' })).toContainText('tall');
  await page
    .getByRole('listitem')
    .filter({ hasText: /Resize statue/ })
    .getByRole('button', { name: 'Apply' })
    .click();
  await expect(page.locator('.findings')).toContainText('No piece is hidden while in sight');
  await expect(page.getByRole('textbox', { name: 'Display height' }).first()).toHaveValue('4');

  await studio.autosaved();
  await page.reload();
  await expect(counts).toContainText('of 5 pieces');
  await studio.button('Export').click();
  await expect(page.locator('.yaml')).toContainText(
    /statue:\s+Mechanics:\s+furniture:\s+properties:\s+display_width: 0.5\s+display_height: 4.0/,
  );
  await page.keyboard.press('Escape');
  await studio.button('More exports').click();
  expect(readFileSync(await studio.download('Placements as CSV'), 'utf8')).toBe(HALL['placements.csv']);
});

test("Nexo's folder leaves the settings that the user has tuned, and says so", async ({ studio, page }, info) => {
  const mechanics = 'furniture:\n  culling:\n    padding_width: 0.25\n    padding_height: 0.75\n';
  const at = written({ ...HALL, 'Nexo/mechanics.yml': mechanics }, info.outputPath());
  const [width, height] = ['width', 'height'].map((side) => page.getByRole('textbox', { name: `Padding ${side}` }));
  await expect(studio.button('Auto')).toBeVisible();
  await studio.open(at('hall.schem'));
  await width.fill('wide');
  await width.press('Enter');
  await expect(studio.alert).toContainText('“wide” is not a number');
  await width.fill('2');
  await width.press('Enter');
  await studio.drop(at('Nexo'));
  await expect(page.getByText(/keep the values that you gave them.*padding_width/).first()).toBeVisible();
  expect([await width.inputValue(), await height.inputValue()]).toEqual(['2', '0.75']);
});

test('an area of a dropped world is chosen on its map, and opens again after a reload', async ({ studio, page }) => {
  test.skip(!hasRealFiles);
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(realFile('world'));
  await page.getByLabel('The world from above').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
  await expect(page.getByRole('dialog')).toContainText('no block in a fully generated chunk in that area');
  await page.getByRole('dialog').getByRole('heading').scrollIntoViewIfNeeded();
  const map = await page.getByLabel('The world from above').boundingBox();
  await page.mouse.move(map.x + map.width / 32, map.y + map.height / 32);
  await page.mouse.down();
  await page.mouse.move(map.x + map.width / 10, map.y + map.height / 10);
  await page.mouse.up();
  await expect(page.getByRole('dialog')).toContainText(/3\d × 3\d blocks/);
  await page.getByLabel('From X').fill('5');
  await page.getByLabel('From Z').focus();
  await page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
  await expect(page).toHaveURL(/#furniture$/);
  await studio.autosaved();
  await page.reload();
  await expect(page.getByText('Positions count from 5, -64,')).toBeAttached();
});

test("the player sees a pack's textures @pixels", async ({ studio }, info) => {
  const red = new PNG({ width: 16, height: 16 });
  red.data.fill(Buffer.from([255, 0, 0, 255]));
  const crates = Array.from(
    { length: 16 },
    (_, at) => `c${at},crate,${(at % 4) * 4 + 0.5},1,${(at >> 2) * 4 + 0.5},0\n`,
  );
  const at = written(
    {
      'floor.schem': schematic([13, 2, 13], (_, y) => Number(y === 0)),
      'placements.csv': `id,item,x,y,z,yaw\n${crates.join('')}`,
      'Nexo/items/a.yml':
        'crate: {Pack: {parent_model: block/cube_all, texture: "inn:red"}, Mechanics: {furniture: {}}}',
      'Nexo/pack/assets/inn/textures/red.png': PNG.sync.write(red),
    },
    info.outputPath(),
  );
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(at('floor.schem'), at('Nexo'), at('placements.csv'));
  await studio.button('Walk').click();
  const redPixels = async () => (await studio.screenshot()).find((red, green) => red > 100 && red > 2 * green).count;
  await expect.poll(redPixels).toBeGreaterThan(2000);
});
