import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { written } from '../../support/builds.js';
import { culleryJson } from '../../support/command.js';
import { post, saved } from '../../support/models.js';
import { test } from '../../support/studio.js';
import { asc, valleyHeight } from '../../support/terrains.js';

test(
  'a RAW heightmap is asked about, planted, painted, kept through a reload, and exported',
  { tag: '@pixels' },
  async ({ studio, page }, info) => {
    const heights = Buffer.alloc(48 * 32 * 2);
    for (let at = 0; at < 48 * 32; at++)
      heights.writeUInt16BE(Math.round(valleyHeight((at % 48) - 24, at / 48 - 16) * 6000), at * 2);
    writeFileSync(info.outputPath('vale.r16'), heights);
    await expect(studio.button('Auto')).toBeVisible();
    await studio.drop(info.outputPath('vale.r16'));

    const dialog = page.getByRole('dialog');
    const enter = async (field, text) => {
      await field.fill(text);
      await field.blur();
    };
    await expect(dialog.getByRole('alert')).toContainText('Give its width');
    await enter(dialog.getByLabel('Width'), '48');
    await expect(dialog.getByRole('alert')).toContainText('Give its byte order');
    await dialog.getByLabel('Byte order').selectOption('Big (Mac)');
    await enter(dialog.getByLabel('Size'), '2,000');
    await expect(dialog.getByLabel('Size')).toHaveValue('2000');
    await enter(dialog.getByLabel('Size'), '2 km');
    await dialog.getByRole('button', { name: 'Open' }).click();
    await expect(dialog.getByLabel('Size')).toHaveJSProperty('validationMessage', '“2 km” is not a number in m.');
    await enter(dialog.getByLabel('Size'), '240');
    await dialog.getByRole('button', { name: 'Open' }).click();
    await expect(page).toHaveURL(/#vegetation$/);
    await expect(page.locator('.problems')).toContainText('It needs water');

    await studio.button('Plants').click();
    await studio.button('Water').click();
    await page.getByRole('checkbox', { name: 'Standing water' }).check();
    await expect(page.locator('.problems')).not.toContainText('It needs water');
    const plants = async () =>
      Number((await page.locator('.counts').innerText()).match(/of ([\d,]+) plants/)?.[1].replaceAll(',', ''));
    const before = await plants();

    await page.keyboard.press('b');
    await enter(page.getByRole('textbox', { name: 'Radius' }), '30');
    await studio.drag([0.3, 0.55], [0.7, 0.55]);
    await expect.poll(plants).toBeLessThan(before * 0.95);
    await page.keyboard.press('v');
    await studio.drag([0.5, 0.55], [0.5, 0.55]);
    await expect(page.getByRole('list', { name: 'What bears on Grass', includeHidden: true })).toContainText(
      /Red of the mask\s*0%/,
    );

    const after = await plants();
    await studio.autosaved();
    await page.reload();
    await expect.poll(plants).toBe(after);
    await studio.button('Export').click();
    await dialog.getByRole('radio', { name: /^CSV Metres/ }).check();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      dialog.getByRole('button', { name: 'Export' }).click(),
    ]);
    const table = readFileSync(await download.path(), 'utf8');
    expect(table.trim().split('\n')).toHaveLength(after + 1);
    culleryJson('plant', await studio.download('Save'), '-o', info.outputPath('again.csv'));
    expect(readFileSync(info.outputPath('again.csv'), 'utf8')).toBe(table);

    await studio.button('Share').click();
    const { width, data } = PNG.sync.read(readFileSync(await studio.download('Screenshot as PNG')));
    expect([width > 400, data[3]]).toEqual([true, 255]);
  },
);

test('a species keeps its height as its models come and go', async ({ studio, page }, info) => {
  const at = written({ 'field.asc': asc(33, 33) }, info.outputPath());
  const height = page.getByRole('textbox', { name: 'Height', exact: true });
  await expect(studio.button('Auto')).toBeVisible();
  await studio.open(at('field.asc'));
  await studio.button('Oak').click();
  const sizes = () =>
    Promise.all([height, page.getByRole('textbox', { name: 'Min scale' })].map((box) => box.inputValue()));
  const before = await sizes();
  await studio.drop(await saved(post(0.8), at('toy.glb')));
  await studio.button('Use for Oak').click();
  await expect(studio.button('Do not use toy.glb')).toBeVisible();
  expect(await sizes()).toEqual(before);
  await studio.button('Do not use toy.glb').click();
  expect(await sizes()).toEqual(before);
});
