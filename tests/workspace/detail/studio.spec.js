import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import { jsonOf, meshesOf, validationErrors } from '../../support/gltf.js';
import { builder, saved, tube } from '../../support/models.js';
import { ball, modelOf } from '../../support/props.js';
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

/** The path of each GLB in a zip, by its name. All of them must be valid. */
async function unzipped(zip) {
  const paths = {};
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) {
    paths[name] = test.info().outputPath(name);
    writeFileSync(paths[name], bytes);
    expect(await validationErrors(paths[name])).toEqual([]);
  }
  return paths;
}

test('props are besieged, damaged, kept through a reload, and exported', async ({ studio, page }, info) => {
  await settle(studio, await props(info.outputPath('yard')));
  const inPeace = await triangles(page);
  await studio.button('Siege').click();
  await expect.poll(() => triangles(page)).toBeLessThan(inPeace * 0.7);
  await page.getByLabel('Search by name').fill('banner');
  await expect(studio.button('banner').last()).toContainText('Dropped');

  await page.getByLabel('Search by name').fill('pillar');
  await studio.button('pillar').last().click();
  await expect(page.getByRole('list', { name: 'Inputs' }).first()).toContainText(/siege in Scene\s*\+2\.50/);
  await page.getByRole('textbox', { name: 'Hit points' }).fill('70');
  await page.keyboard.press('Enter');
  await expect(page.locator('.inspector')).toContainText(/Damage 1\s*pillar_cracked/);

  await studio.button('pillar').first().click();
  await page.getByRole('combobox', { name: 'Destroyed', exact: true }).selectOption('barrel');
  await studio.button('Compare').click();
  await expect(page.getByRole('table', { name: 'LODs' })).toContainText(/LOD 1\s*288/);
  await studio.autosaved();
  await page.reload();
  await expect(studio.button('Siege')).toHaveAttribute('aria-pressed', 'true');

  const { 'pillar.glb': pillar } = await unzipped(await studio.download('Export'));
  expect((await meshesOf(pillar)).pillar_LOD2).toHaveLength(144);
  expect(jsonOf(readFileSync(pillar)).nodes[0].extras.cullery).toMatchObject({ destroyed: 'barrel' });
  await studio.button('More exports').click();
  expect(await validationErrors(await studio.download('HLOD proxies as GLB'))).toEqual([]);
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
  await expect.poll(() => triangles(page)).toBeGreaterThan(besieged * 1.3);
  await studio.button('Undo').click();
  await expect.poll(() => triangles(page)).toBe(besieged);
});

test("Compare goes to where a LOD takes over, and a file's own LODs can be replaced", async ({
  studio,
  page,
}, info) => {
  await expect(studio.button('Auto')).toBeVisible();
  await page.getByRole('link', { name: 'Detail' }).click();
  await studio.drop(await saved(modelOf({ Rock_LOD0: ball(12), Rock_LOD1: ball(10) }), info.outputPath('rock.glb')));
  await expect(studio.name).toHaveText('rock.glb');
  await studio.button('Compare').click();
  const table = page.getByRole('table', { name: 'LODs' });
  await expect(table).toContainText(/LOD 0\s*120.*LOD 1\s*80/s);
  await expect(page.getByText('leave the LODs that came with 1 model as they are')).toBeVisible();
  await page.getByRole('checkbox', { name: "Replace the file's LODs" }).check();
  await expect(table).not.toContainText(/LOD 1\s*80/);

  const labels = page.locator('.exhibits li');
  const overlaps = () =>
    labels.evaluateAll((all) => {
      const boxes = all.map((label) => label.getBoundingClientRect());
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes.filter((a) => boxes.some((b) => meet(a, b))).length;
    });
  // LOD 3 gains nothing, and is not shown.
  expect([await labels.count(), await overlaps()]).toEqual([5, 0]);
  await table.getByRole('button', { name: 'LOD 2' }).click();
  await expect(page.getByText(/switch to LOD 2 is at [\d.]+\sm/)).toBeVisible();
  await expect(labels).toHaveText([/LOD 0/, /LOD 2/]);
  expect(await overlaps()).toBe(0);

  await studio.button('Share').click();
  const picture = PNG.sync.read(readFileSync(await studio.download('Screenshot as PNG')));
  const [box, view] = await Promise.all([labels.first().boundingBox(), page.locator('.exhibits').boundingBox()]);
  const [x, y] = [box.x - view.x + 6, box.y - view.y + 6].map((at) => Math.round((at * picture.width) / view.width));
  expect([...picture.data.subarray(4 * (y * picture.width + x)).subarray(0, 3)]).toEqual([0x20, 0x22, 0x26]);

  await studio.autosaved();
  await page.reload();
  await studio.button('More exports').click();
  await studio.button('Models with LODs as GLB…').click();
  await page.getByRole('radio', { name: /Siblings/ }).check();
  await page.getByRole('checkbox', { name: /Compress/ }).check();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('dialog').getByRole('button', { name: 'Export' }).click(),
  ]);
  const output = info.outputPath('out.glb');
  await download.saveAs(output);
  expect(jsonOf(readFileSync(output))).toMatchObject({
    extensionsUsed: ['EXT_meshopt_compression', 'KHR_mesh_quantization'],
  });
  expect((await meshesOf(output)).Rock_LOD1.length).not.toBe(80);
});

test('a simulated load is plotted, and takes detail down and up again', async ({ studio, page }, info) => {
  await settle(studio, await props(info.outputPath('yard')));
  const enter = async (name, text) => {
    await page.getByRole('textbox', { name, exact: true }).fill(text);
    await page.keyboard.press('Enter');
  };
  const before = await triangles(page);
  await studio.button('Adventurer').click();
  await page.getByRole('combobox', { name: 'Frame times' }).selectOption('Simulated');
  await page.getByRole('checkbox', { name: 'Automatic adjustment' }).check();
  await enter('Sensitivity', '10');
  await enter('Cost of a frame', '40');
  await expect(page.getByRole('region', { name: 'Load' })).toContainText(/LOD bias [4-6]\.\d\d/);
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
    await expect(page.getByRole('combobox', { name: slot, exact: true }).locator(':checked')).toHaveText(model);
  expect(Object.keys(await unzipped(await studio.download('Export')))).toContain('wall.glb');
});
