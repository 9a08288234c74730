import { expect } from '@playwright/test';
import { avatar, CAPPED_TOP, leaning, merged, SKIN } from '../../support/avatars.js';
import { saved } from '../../support/models.js';
import { test } from '../../support/studio.js';

const at = (name) => test.info().outputPath(name);

test('an avatar of one mesh takes dropped clips, and its zip of textures comes back as it left', async ({
  studio,
  page,
}) => {
  await studio.open(await saved(merged(), at('avatar.glb')));
  await studio.drop(await saved(leaning(), at('lean.glb')));
  await expect(page.getByRole('list', { name: 'Animation files' })).toHaveText(/lean.glb/);
  await expect(studio.name).toHaveText('avatar.glb');
  await studio.auto();
  const hidden = await studio.hidden();
  expect(hidden).toBeGreaterThan(0);

  await studio.button('More exports').click();
  await studio.button('Mask textures…').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('dialog').getByRole('button', { name: 'Export' }).click(),
  ]);
  await download.saveAs(at('renamed.zip'));
  await studio.button('Undo').click();
  await expect.poll(() => studio.hidden()).toBe(0);
  await studio.drop(at('renamed.zip'));
  await expect.poll(() => studio.hidden()).toBe(hidden);

  await studio.button('Take off Tops_CLOTH').click();
  await expect(page.locator('.counts')).toContainText(/0 hidden \(0%\)\s+960 taken off/);
});

test('the decision on a garment is shown and can be overruled, and Check then pictures the damage', async ({
  studio,
  page,
}) => {
  await studio.open(await saved(avatar({ Body: { Skin: SKIN }, Top: { Cloth: CAPPED_TOP } }), at('capped.glb')));
  await studio.auto();
  await studio.button('Top').click();
  await expect(page.locator('.inspector')).toContainText('Auto took it to be finished');
  const careful = await studio.hidden();

  await page.getByLabel('Fit at rest', { exact: true }).selectOption('Clipping');
  await expect.poll(() => studio.hidden()).toBeGreaterThan(careful);
  await studio.button('Check').click();
  await expect(page.getByRole('list', { name: 'Findings' }).getByRole('listitem').first()).toContainText(
    'Cut away: Body',
  );
  await expect(page.getByRole('img', { name: /largest change at rest/ })).toBeVisible();
});
