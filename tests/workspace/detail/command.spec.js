import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson } from '../../support/command.js';
import { io, meshesOf, posedByThree, validationErrors } from '../../support/gltf.js';
import { figure, saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

const pathOf = (name) => test.info().outputPath(name);

test('each mesh gets siblings with its share of the triangles, and stays as it was', async () => {
  const model = await saved(figure(), pathOf('figure.glb'));
  const output = pathOf('out.glb');
  const { meshes } = culleryJson('lod', model, '-o', output);
  expect(await validationErrors(output)).toEqual([]);
  const before = await meshesOf(model);
  const after = await meshesOf(output);
  for (const { name, triangles } of meshes) {
    expect(after[`${name}_LOD0`]).toEqual(before[name]);
    expect([0, 1, 2, 3].map((level) => after[`${name}_LOD${level}`].length)).toEqual(triangles);
    for (const [level, ratio] of [1, 0.5, 0.25, 0.1].entries())
      expect(triangles[level] / triangles[0]).toBeCloseTo(ratio, 1.5);
  }
  expect(meshes.map(({ name }) => name)).toEqual(['Body', 'Shirt', 'Coat']);
});

test('a level moves with the skeleton in three.js, and keeps its morph and materials', async () => {
  const output = pathOf('out.glb');
  culleryJson('lod', await saved(figure(), pathOf('figure.gltf')), '-o', output, '--ratios', '0.3');
  const whole = await posedByThree(output, 'Body_LOD0', 1);
  const coarse = await posedByThree(output, 'Body_LOD1', 1);
  const near = (point) => point.split(',').map((part) => Math.round(part * 500 + 0.123));
  expect(whole.map((point) => `${near(point)}`)).toEqual(
    expect.arrayContaining(coarse.map((point) => `${near(point)}`)),
  );
  const nodes = (await io.read(output)).getRoot().listNodes();
  const parts = nodes
    .find((node) => node.getName() === 'Body_LOD1')
    .getMesh()
    .listPrimitives();
  expect(parts.map((part) => [part.getMaterial().getName(), part.listTargets()[0].getName()])).toEqual([
    ['Body 0', 'Bulge'],
    ['Body 1', 'Bulge'],
  ]);
});

test('ratios may be typed in several ways, and a second run adds nothing', async () => {
  const model = await saved(figure(), pathOf('figure.glb'));
  const output = pathOf('out.glb');
  const results = ['0.5,0.2', '50%, 20%', '0,5; 0,2', '.5 .2', '50,20'].map((ratios) => {
    culleryJson('lod', model, '-o', output, '--ratios', ratios);
    return readFileSync(output).toString('base64');
  });
  expect(new Set(results).size).toBe(1);
  culleryJson('lod', output, '-o', pathOf('again.glb'), '--ratios', '0.5,0.2');
  expect(await meshesOf(pathOf('again.glb'))).toEqual(await meshesOf(output));
});

test('bad usage is refused, and nothing is written', async () => {
  const model = await saved(figure(), pathOf('figure.glb'));
  const output = pathOf('out.glb');
  for (const [args, words] of [
    [[model, '-o', output, '--ratios', '0.1,0.5'], 'from the largest down'],
    [[model, '-o', output, '--ratios', 'half'], 'from the largest down'],
    [[model, '-o', output, '--error-limit', '-1'], 'from 0 to 100'],
    [[model, '-o', model], 'is one of the inputs'],
    [[pathOf('absent.glb'), '-o', output], 'absent.glb'],
  ]) {
    expect(cullery('lod', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  }
  expect(existsSync(output)).toBe(false);
});

test('real flat-shaded props are reduced, into valid files', { tag: '@slow' }, async () => {
  test.skip(!hasRealFiles);
  for (const pack of ['kaykit-dungeon', 'kaykit-hexagon', 'kenney-city']) {
    const models = readdirSync(realFile(`props/${pack}`)).filter((name) => /\.gl(b|tf)$/.test(name));
    for (const name of models.filter((_, index) => index % 5 === 0)) {
      const { meshes } = culleryJson('lod', realFile(`props/${pack}/${name}`), '-o', pathOf('out.glb'));
      expect(await validationErrors(pathOf('out.glb')), name).toEqual([]);
      for (const { triangles } of meshes) expect(triangles[3], name).toBeLessThan(triangles[0] * 0.12 + 10);
    }
  }
});
