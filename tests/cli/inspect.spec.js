import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson } from '../support/command.js';
import { figure, saved } from '../support/models.js';
import { hasRealFiles, realFile } from '../support/shared.js';

function expectSummary(path, { bounds, triangles, skins, morphTargets, animations }) {
  const found = culleryJson('inspect', path);
  expect(found, path).toMatchObject({ triangles, skins, morphTargets, animations });
  if (!bounds) return;
  const extent = Math.max(...bounds.max.map((high, axis) => high - bounds.min[axis]));
  const errors = ['min', 'max'].flatMap((end) => bounds[end].map((at, axis) => Math.abs(at - found.bounds[end][axis])));
  expect(Math.max(...errors), path).toBeLessThanOrEqual(extent * 1e-4);
}

const FIGURE = {
  triangles: 48 * (32 + 10 + 8),
  skins: 1,
  morphTargets: 3,
  animations: 1,
  bounds: { min: [-0.225, 0, -0.225], max: [0.225, 1.6, 0.225] },
};

test('every real file gives its expected values', () => {
  test.skip(!hasRealFiles);
  for (const [path, expected] of Object.entries(JSON.parse(readFileSync(realFile('gltf/expected.json'))))) {
    expectSummary(realFile(`gltf/${path}`), expected);
  }
});

test('side files are found in another letter case or a subfolder, and a missing one is named', async () => {
  const at = (name) => test.info().outputPath(name);
  const path = await saved(figure(), at('figure.gltf'));
  mkdirSync(at('Textures'));
  renameSync(at('wool.png'), at('Textures/WOOL.PNG'));
  expectSummary(path, FIGURE);
  expect(culleryJson('inspect', path).problems).toEqual([]);

  rmSync(at('figure.bin'));
  expect(cullery('inspect', path)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('needs figure.bin'),
  });
});

test('bad input and bad usage exit with 2 and say why', async () => {
  const path = await saved(figure(), test.info().outputPath('cut.glb'));
  writeFileSync(path, readFileSync(path).subarray(0, 5000));
  for (const [args, cause] of [
    [['inspect', path], 'cut.glb is damaged: it is cut short'],
    [['inspect', 'absent.glb'], 'absent.glb cannot be read: no such file'],
    [['inspect', 'tests'], 'not a file'],
    [['inspect'], 'missing required argument'],
    [['serve', '--port', 'eighty'], 'A port is from 0 to 65535'],
    [['polish'], 'unknown command'],
  ]) {
    expect(cullery(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  }
});

test('a damaged build is called a build, and not a model', () => {
  const path = test.info().outputPath('house.schem');
  writeFileSync(path, 'not a build');
  const { status, stderr } = cullery('inspect', path);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('house.schem is not a build.') });
});

test('every command has help', () => {
  for (const command of ['serve', 'inspect', 'mask', 'rooms']) {
    expect(cullery(command, '--help')).toMatchObject({ status: 0, stdout: expect.stringContaining('--json') });
  }
});

test('a namesake in another folder does not stand in for a missing texture', async () => {
  const at = (name) => test.info().outputPath(name);
  const path = await saved(figure(), at('figure.gltf'));
  mkdirSync(at('coat'));
  renameSync(at('wool.png'), at('coat/wool.png'));
  const images = [{ uri: 'coat/wool.png' }, { uri: 'hat/wool.png' }];
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path)), images }));
  expect(culleryJson('inspect', path).problems).toMatchObject([
    { code: 'missing-texture', subjects: ['hat/wool.png'] },
  ]);
});
