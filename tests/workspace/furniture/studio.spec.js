import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { HALL, written } from '../../support/builds.js';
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
    .filter({ hasText: /Never cull/ })
    .getByRole('button', { name: 'Apply' })
    .click();
  await expect(page.locator('.findings')).toContainText('No piece is hidden while in sight');
  await expect(page.locator('.steps [aria-current]')).toContainText('No, by its cullable');

  await studio.autosaved();
  await page.reload();
  await expect(counts).toContainText('of 5 pieces');
  await studio.button('Export').click();
  await expect(page.locator('.yaml')).toContainText(
    /statue:\s+Mechanics:\s+furniture:\s+properties:\s+cullable: FALSE/,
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
