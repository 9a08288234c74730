import { expect } from '@playwright/test';
import { Box3, Vector3 } from 'three';
import { cullery, culleryJson } from '../../support/command.js';
import { io, loadInThree, validationErrors } from '../../support/gltf.js';
import { grid, withoutPortals } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { test } from '../../support/studio.js';

test('a level is fixed, kept through a reload and a change of tab, and exported', async ({ studio, page }, info) => {
  const problems = page.locator('.problems');
  const counts = page.locator('.counts');
  await expect(studio.button('Auto')).toBeVisible();
  await studio.open(await saved(grid(2, 1, 3, withoutPortals), info.outputPath('keep.glb')));
  await expect(page).toHaveURL(/#rooms$/);

  await page.getByRole('button', { name: /between r0_0 and r1_0 has no portal/ }).click();
  await expect(counts).toContainText('1 of 2 rooms');
  await page.keyboard.press('`');
  await page.keyboard.type('mbc\n');
  await expect(studio.button('Culling (MBC)')).toHaveAttribute('aria-pressed', 'false');
  await page.keyboard.press('Escape');
  await page.keyboard.press('m');
  await studio.button('Check').click();
  await expect(page.getByRole('list', { name: 'Objects that vanish' }).getByRole('listitem')).toHaveCount(2);

  await studio.button('Add a portal').click();
  await expect(problems).toContainText('None found.');
  await expect(counts).toContainText('2 of 2 rooms');
  await studio.autosaved();
  await page.reload();
  await expect(counts).toContainText('of 1 portal');
  await page.getByRole('link', { name: 'Body' }).click();
  await expect(studio.button('Auto')).toBeVisible();
  await page.getByRole('link', { name: 'Rooms' }).click();
  await expect(studio.name).toHaveText('keep.glb');

  const exported = await studio.download('Export');
  expect(await validationErrors(exported)).toEqual([]);
  const names = (await io.read(exported))
    .getRoot()
    .listNodes()
    .map((node) => node.getName());
  expect(names.filter((name) => name.endsWith('-portal'))).toHaveLength(1);
  expect(culleryJson('rooms', exported)).toEqual({ rooms: 2, portals: 1, objects: 6, problems: [] });
});

test('a cell of a real plugin is picked, and says which checks were not run', async ({ studio, page }) => {
  test.skip(!hasRealFiles);
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(realFile('levels/skyrim-unlocked.esp'));
  await page.getByLabel('Search the cells').fill('mzulft03');
  await page.getByRole('button', { name: /Mzulft03/ }).click();
  await expect(page.locator('.counts')).toContainText('of 45 objects');
  await expect(page.locator('.problems')).toContainText('Not run, since the file holds no meshes');
  await expect(studio.button('Check')).toBeDisabled();
});

test('typing a pivot fixes pivot-outside, and the export has the mesh where it was', async ({ studio, page }, info) => {
  const strays = [];
  const stray = (room) => {
    const barrel = room.listChildren().find((node) => node.getName().includes('barrel'));
    const positions = barrel.getMesh().listPrimitives()[0].getAttribute('POSITION');
    positions.setArray(positions.getArray().map((part, index) => (index % 3 === 0 ? part + 23 : part)));
    barrel.setTranslation([-20, 0, 3]);
    room.removeChild(barrel);
    strays.push(barrel);
  };
  const level = grid(1, 1, 2, stray);
  level.getRoot().listScenes()[0].addChild(strays[0]);
  const path = await saved(level, info.outputPath('hut.glb'));
  const codesOf = (path) => JSON.parse(cullery('rooms', path, '--json').stdout).problems.map(({ code }) => code);
  expect(codesOf(path)).toEqual(['pivot-outside']);

  await expect(studio.button('Auto')).toBeVisible();
  await studio.open(path);
  await page.getByLabel('Search by name').fill('barrel');
  await studio.button('r0_0 barrel 1').click();
  await page.getByLabel('Pivot X').fill('3');
  await page.keyboard.press('Enter');
  await expect(page.locator('.problems')).toContainText('None found.');
  await expect(page.getByLabel('Centre X')).toHaveValue('3');
  const exported = await studio.download('Export');
  expect([codesOf(exported), await validationErrors(exported)]).toEqual([[], []]);
  const [before, after] = await Promise.all(
    [path, exported].map(async (each) => (await loadInThree(each)).scene.getObjectByName('r0_0_barrel_1')),
  );
  const [was, is] = [before, after].map((barrel) => new Box3().setFromObject(barrel));
  expect([is.min.distanceTo(was.min), after.getWorldPosition(new Vector3()).x]).toEqual([
    expect.closeTo(0),
    expect.closeTo(3),
  ]);
});
