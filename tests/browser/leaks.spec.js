// A saved project and an embed hold only what the work refers to.
import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { unzipSync, zipSync } from 'three/addons/libs/fflate.module.js';
import { HALL, written } from '../support/builds.js';
import { culleryJson } from '../support/command.js';
import { figureOf, post, saved } from '../support/models.js';
import { test } from '../support/studio.js';
import { asc } from '../support/terrains.js';

const SECRETS = {
  'Nexo/settings.yml': 'Pack:\n  server:\n    s3:\n      secret_key: SECRET_KEY\n',
  'Nexo/mechanics.yml': `${HALL['Nexo/mechanics.yml']}noteblock:\n  token: SECRET_TOKEN # SECRET_NOTE\n`,
  'Nexo/items/hall.yml': `${HALL['Nexo/items/hall.yml']}  lore: [SECRET_LORE]\nSECRET_sword:\n  Pack: {model: hall/SECRET_sword}\n`,
  'Nexo/pack/assets/minecraft/models/hall/SECRET_sword.json': '{"elements": []}',
};

/** The names and the contents of all that a zip holds, in the zips within it too. */
function textOf(bytes) {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return textOf(gunzipSync(bytes));
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) return Buffer.from(bytes).toString('latin1');
  const entries = Object.entries(unzipSync(bytes)).filter(([name]) => !/\.(js|wasm|css)$/.test(name));
  return entries.map(([name, inner]) => `${name}\n${textOf(inner)}`).join('\n');
}

const verdictsOf = (...args) => culleryJson('furniture', ...args, '--eye', '2.5,2.62,2.5').furniture;

test("of Nexo's folder, only the keys that are read are saved and embedded", async ({ studio, page }, info) => {
  const at = written({ ...HALL, ...SECRETS }, info.outputPath());
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(at('hall.schem'), at('Nexo'), at('placements.csv'));
  await expect(page.locator('.counts')).toContainText('of 5 pieces');
  const project = await studio.download('Save');
  for (const path of [project, await studio.embed()]) {
    expect(textOf(readFileSync(path))).toContain('statue');
    expect(textOf(readFileSync(path))).not.toContain('SECRET');
  }
  expect(verdictsOf(project)).toEqual(
    verdictsOf(at('hall.schem'), '--items', at('Nexo'), '--placements', at('placements.csv')),
  );
});

test('a project of format 1 that holds secrets opens, and is clean once it is saved again', async ({
  studio,
  page,
}, info) => {
  const entries = unzipSync(readFileSync('tests/fixtures/format-1/build.cullery'));
  const bundle = Object.keys(entries).find((name) => name.endsWith('.zip'));
  entries[bundle] = zipSync({
    ...unzipSync(entries[bundle]),
    'settings.yml': Buffer.from(SECRETS['Nexo/settings.yml']),
  });
  writeFileSync(info.outputPath('old.cullery'), zipSync(entries));
  await expect(studio.button('Auto')).toBeVisible();
  await studio.drop(info.outputPath('old.cullery'));
  await expect(page.locator('.counts')).toContainText('pieces');
  const project = await studio.download('Save');
  expect(textOf(readFileSync(project))).not.toContain('SECRET');
  expect(verdictsOf(project)).toEqual(verdictsOf(info.outputPath('old.cullery')));
});

const ADDING = {
  Body: async (studio, at) => {
    await studio.open(await saved(figureOf('Body'), at('body.glb')));
    const chosen = studio.page.waitForEvent('filechooser');
    await studio.button('Add garment…').click();
    await (await chosen).setFiles(await saved(figureOf('Coat'), at('SECRET.glb')));
  },
  Furniture: async (studio, at) => {
    await studio.open(at('hall.schem'));
    await studio.drop(at('SECRET.yml'));
  },
  Vegetation: async (studio, at) => {
    await studio.open(at('field.asc'));
    await studio.drop(await saved(post(5), at('SECRET.glb')));
  },
  Detail: async (studio, at) => {
    await studio.page.getByRole('link', { name: 'Detail' }).click();
    await studio.open(await saved(post(2), at('wall.glb')));
    await studio.drop(await saved(post(5), at('SECRET.glb')));
    await studio.button('Add to wall.glb').click();
  },
};

for (const [workspace, add] of Object.entries(ADDING)) {
  test(`in ${workspace}, a file that was added and undone is neither saved nor embedded`, async ({ studio }, info) => {
    const files = { ...HALL, 'field.asc': asc(17, 17), 'SECRET.yml': 'SECRET_lamp:\n  Mechanics: {furniture: {}}\n' };
    await expect(studio.button('Auto')).toBeVisible();
    await add(studio, written(files, info.outputPath()));
    await studio.button('Undo').click();
    for (const path of [await studio.download('Save'), await studio.embed()])
      expect(textOf(readFileSync(path))).not.toContain('SECRET');
    await studio.button('Redo').click();
    expect(textOf(readFileSync(await studio.download('Save')))).toContain('SECRET');
  });
}
