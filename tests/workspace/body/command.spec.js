import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson } from '../../support/command.js';
import { io, jsonOf, meshesOf, patched, validationErrors } from '../../support/gltf.js';
import { figure, saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

const at = (name) => test.info().outputPath(name);
const byName = ({ meshes }) => Object.fromEntries(meshes.map((mesh) => [mesh.name, mesh]));

/** The export is valid, and differs from the original only by the triangles that the command reports. */
async function expectOnlyRemovals(original, ...flags) {
  const report = byName(culleryJson('mask', original, '-o', at('out.glb'), '--method', 'probes', ...flags));
  const allowed = await validationErrors(original);
  expect((await validationErrors(at('out.glb'))).filter((code) => !allowed.includes(code))).toEqual([]);
  const before = await meshesOf(original);
  const after = await meshesOf(at('out.glb'));
  for (const [name, triangles] of Object.entries(before)) {
    const known = new Set(triangles);
    const left = after[name] ?? [];
    expect([left.length, left.every((triangle) => known.has(triangle))], name).toEqual([
      triangles.length - report[name].removed,
      true,
    ]);
  }
  return report;
}

test('covered triangles go, with their vertices and the material that is left empty', async () => {
  const path = await saved(figure(), at('figure.glb'));
  const { Body, Shirt, Coat } = await expectOnlyRemovals(path);
  expect([Body.role, Shirt.layer < Coat.layer, Body.removed > 400, Shirt.removed > 200, Coat.removed]).toEqual([
    'body',
    true,
    true,
    true,
    0,
  ]);

  const [skin, ...others] = (await io.read(at('out.glb'))).getRoot().listMeshes()[0].listPrimitives();
  expect(others).toEqual([]);
  expect(skin.getAttribute('POSITION').getCount()).toBe(new Set(skin.getIndices().getArray()).size);
  expect(readFileSync(at('out.glb')).length).toBeLessThan(readFileSync(path).length);
});

test('extras and unknown extensions stay as they were', async () => {
  const original = patched(Buffer.from(await io.writeBinary(figure())), (json) => {
    json.extensionsUsed = ['ACME_cloth'];
    for (const owner of [json, json.nodes[2], json.meshes[0], json.meshes[0].primitives[0], json.materials[0]]) {
      owner.extensions = { ACME_cloth: { stiffness: 0.1 + 0.2, note: '<b>é</b>' } };
    }
  });
  writeFileSync(at('figure.glb'), original);
  await expectOnlyRemovals(at('figure.glb'));
  const before = jsonOf(original);
  const after = jsonOf(readFileSync(at('out.glb')));
  for (const key of ['extensions', 'extensionsUsed', 'nodes', 'skins', 'materials', 'animations', 'textures']) {
    expect(after[key], key).toEqual(before[key]);
  }
  const { extensions, extras } = before.meshes[0];
  expect(after.meshes[0]).toMatchObject({ extensions, extras, primitives: [{ extensions }] });
});

test('flags correct the guess', async () => {
  const path = await saved(figure(), at('figure.glb'));
  const level = await expectOnlyRemovals(path, '--layer', 'shirt=3', '--layer', 'Coat = 3');
  expect([level.Shirt.removed, level.Body.removed > 0]).toEqual([0, true]);
  const swapped = await expectOnlyRemovals(path, '--body', 'Shirt');
  expect([swapped.Shirt.role, swapped.Body.role]).toEqual(['body', 'garment']);
});

test('a refused command writes nothing', async () => {
  const path = await saved(figure(), at('figure.glb'));
  for (const [flags, cause] of [
    [['--body', 'Skin'], 'No mesh is called “Skin”. The names are: Body, Shirt, Coat.'],
    [['--layer', 'Coat=11'], 'from 0 to 10'],
    [['-o', path], 'would be overwritten'],
    [['--body', 'Coat', '--layer', 'coat=2'], 'cannot be both'],
    [['--vary', 'Thin'], 'No morph is called “Thin”'],
    [['-o', at('out.vrm')], 'is not a VRM'],
    [['--method', 'guess'], 'probes'],
    [['-o', at('nowhere/out.glb')], 'cannot be written'],
  ]) {
    expect(cullery('mask', path, '-o', at('out.glb'), ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
    expect(existsSync(at('out.glb'))).toBe(false);
  }
});

test('each real outfit loses skin and nothing else', { tag: '@slow' }, async () => {
  test.skip(!hasRealFiles);
  for (const name of readdirSync(realFile('characters')).filter((name) => name.endsWith('.truth.json'))) {
    const { glb, body, garments } = JSON.parse(readFileSync(realFile(`characters/${name}`)));
    const report = await expectOnlyRemovals(realFile(`characters/${glb}`));
    expect([report[body.node].role, report[body.node].removed > 1000], glb).toEqual(['body', true]);
    expect(garments.filter(({ node }) => report[node].role !== 'garment')).toEqual([]);
  }
});
