import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson } from '../../support/command.js';
import { io, meshesOf, posedByThree, validationErrors } from '../../support/gltf.js';
import { figure, saved } from '../../support/models.js';
import { ball, modelOf } from '../../support/props.js';

const { buildProxies, simplify } = await import('../../../pkg/api.node.js');
const pathOf = (name) => test.info().outputPath(name);

test('each mesh gets siblings with its share of the triangles, and stays as it was', async () => {
  const model = await saved(figure(), pathOf('figure.glb'));
  const output = pathOf('out.glb');
  const { meshes } = culleryJson('lod', model, '-o', output, '--layout', 'siblings', '--ratios', '0.5,0.25,0.15');
  expect(await validationErrors(output)).toEqual([]);
  const before = await meshesOf(model);
  const after = await meshesOf(output);
  for (const { name, triangles } of meshes) {
    expect(after[`${name}_LOD0`]).toEqual(before[name]);
    expect([0, 1, 2, 3].map((level) => after[`${name}_LOD${level}`].length)).toEqual(triangles);
    for (const [level, ratio] of [1, 0.5, 0.25, 0.15].entries())
      expect(triangles[level] / triangles[0]).toBeCloseTo(ratio, 1.5);
  }
  expect(meshes.map(({ name }) => name)).toEqual(['Body', 'Shirt', 'Coat']);
});

test('a level moves with the skeleton in three.js, and keeps its morph and materials', async () => {
  const output = pathOf('out.glb');
  culleryJson(
    'lod',
    await saved(figure(), pathOf('figure.gltf')),
    '-o',
    output,
    '--ratios',
    '0.3',
    '--layout',
    'siblings',
  );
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
    [[model, '-o', output, '--triangles', '5,000'], 'no thousands separator'],
    [[model, '-o', output, '--distances', '30,10'], 'from the nearest on'],
    [[model, '-o', output, '--distances', '10, 30,20'], 'from the nearest on'],
    [[model, '-o', output, '--ratios', '0.5', '--triangles', '90'], 'cannot be used with'],
    [[model, '-o', output, '--proxies', '--impostors'], 'cannot be used with'],
    [[model, model, '-o', output], 'give -o a folder'],
    [[pathOf('*.fbx'), '-o', pathOf('lods')], 'holds no'],
    [[pathOf(''), '-o', pathOf('')], 'is one of the inputs'],
    [[model, '-o', model], 'is one of the inputs'],
    [[pathOf('absent.glb'), '-o', output], 'absent.glb'],
  ]) {
    expect(cullery('lod', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  }
  expect(existsSync(output)).toBe(false);
});

test('a folder or a glob is one run with one report, and a bad file stops no other', async () => {
  mkdirSync(pathOf('kit/rocks'), { recursive: true });
  await saved(modelOf({ Rock: ball() }), pathOf('kit/rocks/round.GLB'));
  await saved(modelOf({ Rock: ball(16) }), pathOf('kit/rocks/round.gltf'));
  await saved(figure(), pathOf('kit/figure.gltf'));
  writeFileSync(pathOf('kit/broken.glb'), 'glTF');
  const run = (input, folder) => {
    const { status, stdout } = cullery('lod', pathOf(input), '-o', pathOf(folder), '--json');
    const written = readdirSync(pathOf(folder), { recursive: true }).filter((name) => name.endsWith('.glb'));
    return { status, written: written.map((name) => name.replaceAll('\\', '/')).sort(), ...JSON.parse(stdout) };
  };
  const first = run('kit', 'kit/lods');
  expect(first).toMatchObject({
    status: 1,
    written: ['figure.glb', 'rocks/round.glb', 'rocks/round.gltf.glb'],
    files: [
      { input: pathOf('kit/figure.gltf') },
      { triangles: [960, 480, 240, 96].map((count) => expect.closeTo(count, -0.5)) },
      {},
    ],
    problems: [{ code: 'failed-file', subjects: [pathOf('kit/broken.glb')] }],
  });
  expect(run('kit', 'kit/lods')).toEqual(first);
  expect(run('kit/r*/*.gltf', 'some')).toMatchObject({ status: 0, written: ['rocks/round.glb'] });
});

test('the API writes what the command does', async () => {
  const model = await saved(modelOf({ Barrel: ball() }), pathOf('barrel.glb'));
  for (const [made, flags] of [
    [await simplify(model), []],
    [
      await simplify(model, { triangles: [300], compress: true, impostors: true }),
      ['--triangles', '300', '--compress', '--impostors'],
    ],
    [await buildProxies(model), ['--proxies']],
  ]) {
    expect(culleryJson('lod', model, '-o', pathOf('out.glb'), ...flags).meshes).toEqual(made.meshes);
    expect(Buffer.from(await (await made.toGlb()).arrayBuffer()).equals(readFileSync(pathOf('out.glb')))).toBe(true);
  }
  await expect(simplify(model, { ratios: [0.5], distances: [9] })).rejects.toThrow('only one of');
});
