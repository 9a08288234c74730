import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { meshesOf, validationErrors } from '../../support/gltf.js';
import { builder, saved, tube } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { test } from '../../support/studio.js';

async function props(folder) {
  mkdirSync(folder);
  for (const [name, top] of Object.entries({ pillar: 3, pillar_cracked: 2, barrel: 1, banner: 1.5 })) {
    const { document, node, accessor } = builder();
    const { points, corners } = tube(0.5, 0, top, 24, 12);
    const primitive = document.createPrimitive().setAttribute('POSITION', accessor(points));
    node(name, primitive.setIndices(accessor(corners, Uint16Array)));
    await saved(document, `${folder}/${name}.glb`);
  }
  return folder;
}

/** The town takes seconds a frame in software, so it is not waited for. */
async function settle(studio, folder) {
  await expect(studio.button('Auto')).toBeVisible();
  await studio.page.getByRole('link', { name: 'Detail' }).click();
  await studio.drop(folder);
  await expect(studio.name).toHaveText(`${folder.split(/[\\/]/).pop()}.glb`);
}

const triangles = async (page) =>
  Number((await page.locator('.counts').innerText()).match(/([\d,]+) triangles/)[1].replaceAll(',', ''));

test('props are besieged, damaged, kept through a reload, and exported', async ({ studio, page }, info) => {
  await settle(studio, await props(info.outputPath('yard')));
  const inPeace = await triangles(page);
  await studio.button('Siege').click();
  await expect.poll(() => triangles(page)).toBeLessThan(inPeace * 0.7);
  await page.getByLabel('Search by name').fill('banner');
  await expect(studio.button('banner').last()).toContainText('Dropped');

  await page.getByLabel('Search by name').fill('pillar');
  await studio.button('pillar').last().click();
  await expect(page.getByRole('list', { name: 'Inputs' }).first()).toContainText(/siege in Settlement\s*\+2\.50/);
  await page.getByRole('textbox', { name: 'Hit points' }).fill('70');
  await page.keyboard.press('Enter');
  await expect(page.locator('.inspector')).toContainText(/Damage 1\s*pillar_cracked/);

  await studio.button('pillar').first().click();
  await page.getByRole('combobox', { name: 'Destroyed' }).selectOption('barrel');
  await studio.button('Compare').click();
  await expect(page.getByRole('table', { name: 'Levels' })).toContainText(/LOD 1\s*288/);
  await studio.autosaved();
  await page.reload();
  await expect(studio.button('Siege')).toHaveAttribute('aria-pressed', 'true');

  const levels = await studio.download('Export');
  expect(await validationErrors(levels)).toEqual([]);
  expect((await meshesOf(levels)).pillar_LOD2).toHaveLength(144);
  await studio.button('More exports').click();
  expect(await validationErrors(await studio.download('Blocks, piles and shells as GLB'))).toEqual([]);
  await studio.button('More exports').click();
  const policy = JSON.parse(readFileSync(await studio.download('Policy as JSON'), 'utf8'));
  expect(policy.models.find(({ name }) => name === 'pillar').damageModels).toEqual([
    'pillar_cracked',
    null,
    null,
    'barrel',
  ]);

  const besieged = await triangles(page);
  policy.policy.weights.siege = 0;
  writeFileSync(info.outputPath('mild.json'), JSON.stringify(policy));
  await studio.drop(info.outputPath('mild.json'));
  await expect.poll(() => triangles(page)).toBe(inPeace);
  await studio.button('Undo').click();
  await expect.poll(() => triangles(page)).toBe(besieged);
});

test('a simulated load is plotted, and takes detail down and up again', async ({ studio, page }, info) => {
  await settle(studio, await props(info.outputPath('yard')));
  const enter = async (name, text) => {
    await page.getByRole('textbox', { name, exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  const before = await triangles(page);
  await page.getByRole('combobox', { name: 'Frames of' }).selectOption('A simulated load');
  await page.getByRole('checkbox', { name: 'Automatic adjustment' }).check();
  await enter('Sensitivity', '10');
  await enter('Cost of a frame', '40');
  await expect(page.getByRole('region', { name: 'Load' })).toContainText(/[4-6]\.\d\d steps down/);
  await expect.poll(() => triangles(page)).toBeLessThan(before / 2);
  await enter('Cost of a frame', '8');
  await expect.poll(() => triangles(page)).toBe(before);
});

test('the town opens with all five systems, and is the same after saving', { tag: '@slow' }, async ({
  studio,
  page,
}) => {
  await page.setViewportSize({ width: 1100, height: 360 });
  await page.goto(`${studio.url}#detail`);
  const savings = page.getByRole('region', { name: 'Savings', includeHidden: true });
  await expect(savings).toContainText(/Body masks.*Rooms.*Furniture rays.*Vegetation.*Adaptive detail/s);
  const objects = await page.locator('.counts span').first().innerText();
  await studio.button('Vegetation').click();
  await studio.drop(await studio.download('Save'));
  await expect(studio.button('Vegetation')).toHaveAttribute('aria-pressed', 'true');
  await expect(savings).toContainText(/Body masks.*Rooms.*Furniture rays.*Vegetation.*Adaptive detail/s);
  await expect(page.locator('.counts span').first()).toHaveText(objects);
  await expect(page.locator('.problems li')).toHaveCount(0);
});

test('real dungeon props find their damage models', { tag: '@slow' }, async ({ studio, page }) => {
  test.skip(!hasRealFiles);
  await settle(studio, realFile('props/kaykit-dungeon'));
  await studio.button('wall').first().click();
  for (const [slot, model] of Object.entries({
    'Damage 1': /^wall_cracked$/,
    'Damage 2': /^wall_broken$/,
    Destroyed: /^rubble/,
  }))
    await expect(page.getByRole('combobox', { name: slot }).locator(':checked')).toHaveText(model);
  expect(await validationErrors(await studio.download('Export'))).toEqual([]);
});
