import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { culleryJson } from '../support/command.js';
import { test as inDocs, settled } from '../support/docs.js';
import { validationErrors } from '../support/gltf.js';
import { test } from '../support/studio.js';

const fixture = (name) => resolve('tests/fixtures/blender', name);

test('an FBX is masked, outlives a damaged one and a reload, and is exported', async ({ studio, page }, info) => {
  await studio.open(fixture('character.fbx'));
  await studio.auto();
  const hidden = await studio.hidden();
  writeFileSync(info.outputPath('cut.fbx'), readFileSync(fixture('character.fbx')).subarray(0, 50_000));
  await studio.drop(info.outputPath('cut.fbx'));
  await expect(studio.alert).toContainText('cut.fbx is damaged');
  await studio.autosaved();
  await page.reload();
  await expect(studio.name).toHaveText('character.fbx');
  expect([hidden > 300, await studio.hidden()]).toEqual([true, hidden]);
  expect(await validationErrors(await studio.download('Export'))).toEqual([]);
  expect(culleryJson('inspect', await studio.download('Save'))).toMatchObject({ animations: 1 });

  await studio.drop(fixture('dungeon.fbx'));
  await expect(page).toHaveURL(/#rooms$/);
  await expect(studio.name).toHaveText('dungeon.fbx');
});

inDocs('the element fetches the converter for an OBJ, and not for a GLB', async ({ show, page }, info) => {
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname.split('/').pop()));
  symlinkSync(fixture(''), info.outputPath('models'), 'junction');
  await settled((await show('models/dungeon.glb', { workspace: 'rooms' })).viewer);
  expect(asked).not.toContain('convert.wasm');
  const { events } = await show('models/character.obj', { workspace: 'rooms' });
  expect([events.at(-1), asked]).toEqual(['load', expect.arrayContaining(['convert.wasm', 'character.mtl'])]);
});
