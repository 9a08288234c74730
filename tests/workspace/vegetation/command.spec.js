// Each export is read as its engine reads it, and must hold the same plants.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { Euler, Matrix4, Quaternion, Raycaster, Vector3 } from 'three';
import { cullery, culleryJson } from '../../support/command.js';
import { io, jsonOf, loadInThree, validationErrors } from '../../support/gltf.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { asc } from '../../support/terrains.js';

const at = (name) => test.info().outputPath(name);
const write = (name, content) => {
  writeFileSync(at(name), content);
  return at(name);
};
const SPECIES = [
  { name: '=Pine "A"', form: 'conifer', spacing: 6, baseRadius: 0, rules: {} },
  { name: 'Stone', form: 'rock', spacing: 5, baseRadius: 0, alignment: 1, rules: {} },
];
const hills = (x, z) => 20 + 0.4 * x + 2 * Math.sin(z / 5);

function plant(output, ...flags) {
  const biome = write('biome.json', JSON.stringify({ species: SPECIES }));
  return {
    ...culleryJson('plant', write('hills.asc', asc(61, 41, hills)), '--biome', biome, '-o', at(output), ...flags),
    path: at(output),
  };
}

/** The numbers of each row. */
const table = ({ path }) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(',').map(Number).filter(Number.isFinite));
const matrixOf = ([x, y, z, , scale, ...turn]) =>
  new Matrix4().compose(new Vector3(x, y, z), new Quaternion(...turn), new Vector3().setScalar(scale));

function expectSame(found, wanted) {
  const sorted = (matrices) =>
    matrices
      .map(({ elements }) => elements)
      .sort((a, b) => a[12] - b[12])
      .flat();
  const these = sorted(found);
  const those = sorted(wanted);
  expect(these).toHaveLength(those.length);
  expect(Math.max(...these.map((number, index) => Math.abs(number - those[index])))).toBeLessThan(1e-3);
}

test('one seed gives the same plants as CSV, as GLB in three.js, and for Godot, Unity and Unreal', async () => {
  const plain = plant('plants.csv');
  const wanted = table(plain).map(matrixOf);
  expect(readFileSync(plain.path, 'utf8')).toMatch(/^species,x,y,z,.*\n"'=Pine ""A""",/);
  expect(wanted).toHaveLength(plain.plants);
  expect(plain.plants).toBeGreaterThan(30);

  for (const kind of ['instanced-glb', 'plain-glb']) {
    const { path } = plant(`${kind}.glb`, '--as', kind);
    const found = [];
    expect(await validationErrors(path)).toEqual([]);
    expect(jsonOf(readFileSync(path)).extensionsRequired).toEqual(
      kind === 'plain-glb' ? undefined : ['EXT_mesh_gpu_instancing'],
    );
    const { scene } = await loadInThree(path);
    scene.updateMatrixWorld();
    scene.traverse((mesh) => {
      if (mesh.isInstancedMesh)
        for (let copy = 0; copy < mesh.count; copy++)
          found.push(new Matrix4().fromArray(mesh.instanceMatrix.array, copy * 16));
      else if (mesh.isMesh) found.push(mesh.matrixWorld);
    });
    expectSame(found, wanted);
  }

  const scene = readFileSync(plant('plants.tscn', '--mesh-path', 'res://my "trees"/{model}.obj').path, 'utf8');
  const floats = [...scene.matchAll(/PackedFloat32Array\((.*)\)/g)].flatMap(([, list]) => list.split(',').map(Number));
  expectSame(
    Array.from({ length: floats.length / 12 }, (_, copy) =>
      new Matrix4().set(...floats.slice(copy * 12, copy * 12 + 12), 0, 0, 0, 1),
    ),
    wanted,
  );
  expect(scene).toContain('path="res://my \\"trees\\"/Stone_1.obj"');

  // Unreal turns by roll, pitch and yaw, about axes that are ours with y and z swapped.
  const fromUnreal = ([x, y, z, ...rest]) => {
    const [pitch, yaw, roll] = rest.map((degrees) => (degrees * Math.PI) / 180);
    return matrixOf([
      x / 100,
      z / 100,
      y / 100,
      0,
      rest[3],
      ...new Quaternion().setFromEuler(new Euler(roll, -yaw, pitch, 'YZX')),
    ]);
  };
  expectSame(table(plant('unreal.csv', '--as', 'unreal')).map(fromUnreal), wanted);

  const unity = plant('unity.csv', '--as', 'unity');
  const [low, high] = unity.advice
    .match(/from (\S+) to (\S+) m/)
    .slice(1)
    .map(Number);
  const translations = (rows) => rows.map(([x, y, z]) => new Matrix4().makeTranslation(x, y, z));
  expectSame(
    translations(table(unity).map(([x, y, z]) => [(x - 0.5) * 60, low + y * (high - low), (0.5 - z) * 40])),
    translations(table(plain)),
  );
  expect(table(plant('other.csv', '--seed', '2'))).not.toEqual(table(plain));
});

test('the terrain lines up with the plants, from either origin', async () => {
  const ground = plant('ground.glb', '--as', 'terrain-glb', '--origin', 'corner');
  expect(await validationErrors(ground.path)).toEqual([]);
  const { scene } = await loadInThree(ground.path);
  for (const [x, y, z] of table(plant('plants.csv', '--origin', 'Corner'))) {
    expect(new Raycaster(new Vector3(x, 99, z), new Vector3(0, -1, 0)).intersectObject(scene)[0].point.y).toBeCloseTo(
      y,
      3,
    );
  }
  const { path, advice } = plant('ground.r16');
  const [low, high] = advice
    .match(/61 × 41 samples over 60 × 40 m.* from (\S+) to (\S+) m/)
    .slice(1)
    .map(Number);
  expect(low + (readFileSync(path).readUInt16LE(2 * (61 * 3 + 50)) / 65535) * (high - low)).toBeCloseTo(
    hills(20, -17),
    2,
  );
});

test('the preset follows the red channel of a mask, with its first row at −z', () => {
  const mask = new PNG({ width: 1, height: 64 });
  for (let row = 0; row < 64; row++) mask.data.set([row < 32 ? 0 : 255, 0, 0, 0], row * 4);
  const flags = ['--size', '128', '--density-mask', write('mask.png', PNG.sync.write(mask)), '-o', at('half.csv')];
  const { plants, problems } = culleryJson('plant', write('valley.asc', asc(65, 65)), ...flags);
  const rows = table({ path: at('half.csv') });
  expect(plants).toBeGreaterThan(200);
  expect(rows.filter(([x, , z]) => z < -1 || Math.abs(x) > 64)).toEqual([]);
  expect(problems.map(({ message }) => message).join()).toContain('Reed has no plants. It needs water.');
});

test('bad input is refused with its cause, and writes nothing', () => {
  const terrain = write('valley.asc', asc(9, 9));
  for (const [flags, words] of [
    [['-o', at('a.fbx')], 'must end in'],
    [['-o', at('a.csv'), '--size', '0'], 'from 1 m to 200 km'],
    [['-o', at('a.csv'), '--height-range', '5'], 'the lowest and the highest'],
    [
      ['-o', at('a.csv'), '--biome', write('b.json', '{"species":[{"name":"Oak","spacing":0}]}')],
      'b.json cannot be used. Oak: Spacing must be',
    ],
    [['-o', at('a.csv'), '--density-mask', terrain], 'valley.asc is not a PNG'],
  ]) {
    expect(cullery('plant', terrain, ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  }
  expect(() => readFileSync(at('a.csv'))).toThrow();
});

test('real heightmaps are read as other tools read them', () => {
  test.skip(!hasRealFiles);
  for (const [name, { args = [], min, max, ...rest }] of Object.entries(
    JSON.parse(readFileSync(realFile('terrain/expected.json'))),
  )) {
    const near = (value) => expect.closeTo(value, value > 100 ? 3 : 5);
    expect(culleryJson('inspect', realFile(`terrain/${name}`), ...args), name).toMatchObject({
      noData: 0,
      ...rest,
      min: near(min),
      max: near(max),
    });
  }
});

test('real props are planted with their textures', async () => {
  test.skip(!hasRealFiles);
  const models = ['kaykit-hexagon/tree_single_A.gltf', 'kenney-city/grass-trees.glb'].map((name) =>
    realFile(`props/${name}`),
  );
  const { path, species } = plant('props.glb', '--models', ...models);
  expect(species.filter(({ plants }) => plants > 0).map(({ name }) => name)).toEqual(
    expect.arrayContaining(['grass-trees', 'tree_single_A']),
  );
  expect(await validationErrors(path)).toEqual([]);
  expect((await io.read(path)).getRoot().listTextures()).toHaveLength(2);
  expect(await validationErrors(plant('models.glb', '--as', 'models', '--models', ...models).path)).toEqual([]);
});

test('water, the climate and a map of your own come from flags', () => {
  const reeds = { name: 'Reed', form: 'rock', spacing: 2, baseRadius: 0 };
  const grown = (rules, ...flags) => {
    const biome = write('reeds.json', JSON.stringify({ species: [{ ...reeds, rules }] }));
    const terrain = write('hills.asc', asc(61, 41, hills));
    culleryJson('plant', terrain, '--biome', biome, '-o', at('reeds.csv'), '--origin', 'corner', ...flags);
    return table({ path: at('reeds.csv') });
  };
  const flooded = grown({ waterDistance: { min: 0 } }, '--water-level', '20').map(([, y]) => y);
  expect(Math.min(...flooded)).toBeCloseTo(20, 0);

  const dry = { precipitation: { max: 500 } };
  expect([grown(dry).length, grown(dry, '--climate', 'rainfall=200, wind-speed=0').length > 100]).toEqual([0, true]);

  const ramp = write(
    'ramp.asc',
    asc(61, 41, (x) => x),
  );
  const eastern = grown({ burnt: { min: 50 } }, '--map', `burnt=${ramp}:0,100`).map(([x]) => x);
  expect(Math.min(...eastern) / Math.max(...eastern)).toBeCloseTo(0.5, 1);

  const said = (...flags) => cullery('plant', at('hills.asc'), '-o', at('reeds.csv'), ...flags).stdout;
  expect(said('--map', `wetnes=${ramp}`)).toContain('Did you mean “wetness”?');
  expect(said('--water-level', '100')).toContain('The whole terrain is under water');

  const refusal = cullery('plant', at('hills.asc'), '-o', at('reeds.csv'), '--geology', 'depth=2');
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('Use cliffSlope, soil') });
});

test('the API plants an array of heights with its rivers, and one area as it plants the whole', async () => {
  const { plantTerrain } = await import('../../../pkg/api.node.js');
  const heights = Array.from({ length: 65 * 33 }, (_, index) => 100 + (index % 65) / 8);
  const line = {
    type: 'LineString',
    coordinates: [
      [-500, 10],
      [500, 10],
    ],
  };
  const river = JSON.stringify({ type: 'Feature', properties: { width: 6 }, geometry: line });
  const biome = { species: [{ name: 'Reed', form: 'rock', spacing: 2, rules: { waterDistance: { min: 0, max: 5 } } }] };
  const options = {
    size: 128,
    rivers: [new File([river], 'river.geojson')],
    biome: new File([JSON.stringify(biome)], 'biome.json'),
  };
  const [whole] = (await plantTerrain({ heights, width: 65 }, options)).species;
  const column = (index) => [...whole.plants.filter((_, at) => at % 8 === index)];
  expect(column(2).length).toBeGreaterThan(50);
  expect(column(2).every((z) => Math.abs(z - 10) > 1 && Math.abs(z - 10) < 11)).toBe(true);
  expect(column(1).every((y) => y > 99 && y < 108.1)).toBe(true);

  const [lazy] = (await plantTerrain({ heights, width: 65 }, { ...options, onDemand: true })).species;
  const area = { min: [-20, 0], max: [5, 30] };
  expect(lazy.plantsIn(area)).toEqual(whole.plantsIn(area));
  expect(lazy.plantsIn(area).length / 8).toBe(column(0).filter((x) => x >= -20 && x < 5).length);
});
