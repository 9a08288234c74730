// The studio offers what each engine needs.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from '../support/studio.js';

test('the Export menu gives the add-ons, and a Godot scene with colliders', async ({ studio, page }) => {
  await page.getByRole('link', { name: 'Vegetation' }).click();
  await expect(page.getByRole('link', { name: 'Vegetation' })).toHaveAttribute('aria-current', /page|true/);
  const files = {
    'Godot 4 add-on': 'cullery-godot.zip',
    'Unity package': 'cullery-unity.zip',
    'Unreal script': 'unreal/cullery_foliage.py',
  };
  for (const [label, path] of Object.entries(files)) {
    await expect(page.locator('#export-menu')).toContainText('Unreal script');
    await studio.button('More exports').click();
    expect(readFileSync(await studio.download(label)).equals(readFileSync(`pkg/${path}`))).toBe(true);
  }

  await studio.button('Export').click();
  await page.getByRole('radio', { name: /Godot scene/ }).check();
  await page.getByRole('checkbox', { name: 'Colliders' }).check();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('dialog').getByRole('button', { name: 'Export' }).click(),
  ]);
  const scene = readFileSync(await download.path(), 'utf8');
  expect(['HeightMapShape3D', 'ArrayMesh', 'ext_resource'].map((word) => scene.includes(word))).toEqual([
    true,
    true,
    false,
  ]);
});
