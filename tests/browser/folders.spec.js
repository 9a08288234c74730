// Many files at once: namesakes, a damaged one among them, and one that comes too soon.
import { renameSync } from 'node:fs';
import { expect } from '@playwright/test';
import { written } from '../support/builds.js';
import { figure, post, saved } from '../support/models.js';
import { test } from '../support/studio.js';
import { asc } from '../support/terrains.js';

async function kit(info) {
  const at = written(
    { 'kit/old/broken.glb': 'glTF', 'kit/new/notes.txt': '', 'field.asc': asc(17, 17) },
    info.outputPath(),
  );
  await saved(post(2), at('kit/new/oak.glb'));
  await saved(post(9), at('kit/old/oak.glb'));
  return at;
}

test('in Detail, a folder opens with both of two namesakes, and without its damaged file', async ({
  studio,
  page,
}, info) => {
  const at = await kit(info);
  await expect(studio.button('Auto')).toBeVisible();
  await page.getByRole('link', { name: 'Detail' }).click();
  await studio.drop(at('kit'));
  await expect(page.getByText(/Left out: broken.glb is damaged/)).toBeVisible();
  for (const name of ['oak', 'oak 2']) await expect(studio.button(name).first()).toBeVisible();
});

test('in Vegetation, a namesake replaces a model only if the user says so', async ({ studio, page }, info) => {
  const at = await kit(info);
  await expect(studio.button('Auto')).toBeVisible();
  await studio.open(at('field.asc'));
  await studio.drop(at('kit/new/oak.glb'), at('kit/old/broken.glb'));
  await expect(page.getByText(/Left out: broken.glb is damaged/)).toBeVisible();
  await studio.drop(at('kit/old/oak.glb'));
  await studio.button('Keep both').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Use for / })
    .click();
  for (const name of ['oak.glb', 'oak 2.glb']) await expect(studio.button(`Do not use ${name}`)).toBeVisible();
});

test('a texture that is dropped while its model opens joins that model', async ({ studio, page }, info) => {
  const model = await saved(figure(), info.outputPath('figure.gltf'));
  renameSync(info.outputPath('wool.png'), info.outputPath('WOOL.png'));
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(model, info.outputPath('figure.bin'));
  await studio.drop(info.outputPath('WOOL.png'));
  await expect(studio.name).toHaveText('figure.gltf');
  await expect(studio.button('Undo')).toBeEnabled();
  await expect(page.locator('.problems')).not.toContainText('wool.png');
});
