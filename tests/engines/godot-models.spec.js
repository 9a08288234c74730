// LODs, wardrobes and plantings in real Godot 4.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { culleryJson } from '../support/command.js';
import { meshesOf } from '../support/gltf.js';
import { GodotProject, hasGodot } from '../support/godot.js';
import { figure, figureOf, saved } from '../support/models.js';
import { arm, ball, chest, modelOf } from '../support/props.js';
import { asc } from '../support/terrains.js';

test.skip(!hasGodot(4), 'Godot 4 is not installed.');

const at = (name) => test.info().outputPath(name);
const ofType = (nodes, wanted) => nodes.filter(({ type }) => type === wanted);

async function withLods(document, name, ...flags) {
  return culleryJson('lod', await saved(document, at('source.glb')), '-o', at(name), ...flags).meshes;
}

test('LODs become visibility ranges with no gap, and a collision suffix acts once', async () => {
  const wall = modelOf({ 'Wall-col': ball() });
  wall.getRoot().listNodes()[0].setScale([2, 2, 2]).setTranslation([5, 0, 0]);
  const [{ triangles, coverage }] = await withLods(wall, 'wall.glb', '--impostors');
  await withLods(modelOf({ Rock: ball() }), 'siblings.glb', '--layout', 'siblings');
  await withLods(chest(), 'chest.glb');
  await withLods(arm('skin'), 'skin.glb');
  await withLods(arm('morph'), 'morph.glb');
  const files = ['wall.glb', 'siblings.glb', 'chest.glb', 'skin.glb', 'morph.glb'];
  const trees = new GodotProject(at('project'), files.map(at)).probe('tree', { files });

  const lods = ofType(trees['wall.glb'], 'MeshInstance3D');
  const distances = coverage.map((share) => share && (2 * Math.sqrt(3)) / (share * Math.tan((37.5 * Math.PI) / 180)));
  expect(lods).toMatchObject(
    triangles.map((count, lod) => ({
      triangles: count,
      position: [5, 0, 0],
      middle: lods[0].middle,
      range: [lod && lods[lod - 1].range[1], expect.closeTo(distances[lod], 0)],
    })),
  );
  expect(ofType(trees['wall.glb'], 'StaticBody3D')).toHaveLength(1);

  const near = (file) => ofType(trees[file], 'MeshInstance3D').filter(({ range }) => range[0] === 0);
  expect([near('siblings.glb').length, near('chest.glb').length]).toEqual([1, 2]);
  for (const file of ['skin.glb', 'morph.glb']) {
    const chain = ofType(trees[file], 'MeshInstance3D').sort((a, b) => a.range[0] - b.range[0]);
    expect(chain.length).toBeGreaterThan(2);
    expect(chain.map(({ waitsFor }) => waitsFor)).toEqual([...chain.slice(1).map(({ name }) => name), null]);
  }
});

test('without the add-on, LOD 0 is drawn alone and keeps its collision', async () => {
  await withLods(modelOf({ 'Wall-col': ball() }), 'wall.glb');
  await withLods(arm('morph'), 'morph.glb');
  await withLods(arm('skin'), 'skin.glb');
  const files = ['wall.glb', 'morph.glb', 'skin.glb'];
  // Godot logs each coarse node with a skin or a morph channel, since those are in no scene.
  const allowed = /Unable to find node/;
  const trees = new GodotProject(at('project'), files.map(at), { addOn: false, allowed }).probe('tree', { files });
  expect(files.map((file) => ofType(trees[file], 'MeshInstance3D').length)).toEqual([1, 1, 1]);
  expect(ofType(trees['wall.glb'], 'StaticBody3D')).toHaveLength(1);
});

test('each outfit of a wardrobe shows what its own culled export holds, with LODs too', async () => {
  const masks = at('masks.json');
  culleryJson(
    'mask',
    await saved(figure(), at('figure.glb')),
    '-o',
    at('swap.glb'),
    '--swappable',
    '--save-masks',
    masks,
  );
  culleryJson('lod', at('swap.glb'), '-o', at('lods.glb'));
  const outfits = [['Shirt', 'Coat'], ['Coat'], ['Shirt'], []];
  const counts = [];
  for (const worn of outfits) {
    const outfit = await saved(figureOf('Body', ...worn), at('outfit.glb'));
    culleryJson('mask', outfit, '-o', at('out.glb'), ...(worn.length > 0 ? ['--masks', masks] : []));
    counts.push(Object.values(await meshesOf(at('out.glb'))).flat().length);
  }
  const project = new GodotProject(at('project'), [at('swap.glb'), at('lods.glb')]);
  for (const file of ['swap.glb', 'lods.glb']) {
    expect(project.probe('outfits', { file, outfits }), file).toEqual([counts[0], ...counts]);
  }
});

const hills = (x, z) => 20 + 0.2 * x + 2 * Math.sin(z / 5);

function plant(name, ...flags) {
  const species = [
    { name: 'Pine "A"', form: 'conifer', spacing: 9, variants: 2, rules: {} },
    { name: 'Terrain', form: 'rock', spacing: 12, variants: 1, alignment: 1, rules: {} },
  ];
  writeFileSync(at('biome.json'), JSON.stringify({ species }));
  writeFileSync(at('hills.asc'), asc(201, 141, hills));
  culleryJson('plant', at('hills.asc'), '--biome', at('biome.json'), '-o', at(name), '--origin', 'corner', ...flags);
  return at(name);
}

/** Each plant's model, and the first three rows of its matrix. */
function plantedRows() {
  const rows = readFileSync(plant('plants.csv'), 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => {
    const [x, y, z, , scale, ...turn] = row.split(',').slice(-10, -1).map(Number);
    const matrix = new Matrix4().compose(
      new Vector3(x, y, z),
      new Quaternion(...turn),
      new Vector3(scale, scale, scale),
    );
    return { model: row.split(',').at(-1), rows: matrix.transpose().elements.slice(0, 12) };
  });
}

function expectPlants(nodes, plants) {
  const numbers = nodes.flatMap(({ buffer }) => buffer);
  const found = Array.from({ length: numbers.length / 12 }, (_, index) => numbers.slice(12 * index, 12 * index + 12));
  const sorted = (all) => all.sort((a, b) => a[3] - b[3]).flat();
  const wanted = sorted(plants.map(({ rows }) => rows));
  expect(numbers.length).toBe(wanted.length);
  expect(Math.max(...sorted(found).map((number, index) => Math.abs(number - wanted[index])))).toBeLessThan(1e-3);
}

test('a planted scene loads with no add-on and no other file, on its terrain and with its colliders', () => {
  const plants = plantedRows();
  const project = new GodotProject(at('project'), [plant('hills.tscn', '--colliders')], { addOn: false });
  const nodes = project.probe('tree', { files: ['hills.tscn'] })['hills.tscn'];
  const cells = ofType(nodes, 'MultiMeshInstance3D');
  for (const lod of [0, 1, 2])
    expectPlants(
      cells.filter(({ name }) => name.startsWith(`LOD${lod}_`)),
      plants,
    );
  for (const { path, name, range, waitsFor, triangles, hasMaterial } of cells) {
    const next = cells.find((other) => other.path === path.replace(name, waitsFor));
    expect([hasMaterial, range[0] === 0], path).toEqual([true, name.startsWith('LOD0')]);
    expect(next ? next.range[0] > range[0] && next.triangles < triangles : range[1] > range[0], path).toBe(true);
  }
  expect(ofType(nodes, 'CollisionShape3D')).toHaveLength(plants.length + 1);

  const feet = plants.filter(({ model }) => model.startsWith('Pine')).map(({ rows }) => [rows[3], rows[7], rows[11]]);
  const down = (x, z, ...heights) => heights.map((height) => [x, height, z]);
  // A ray that starts inside a trunk passes out of it unseen.
  const rays = feet.flatMap(([x, y, z]) => [down(x, z, y + 60, y), down(x, z, y + 1, y - 9)]);
  const hits = project.probe('rays', { file: 'hills.tscn', rays });
  for (const [index, [, y]] of feet.entries()) {
    const [top, ground] = hits.slice(2 * index);
    expect([top.path, ground.path]).toEqual([expect.stringMatching(/^Pine/), 'Terrain tiles/Collider']);
    expect(ground.point[1] - y).toBeGreaterThan(-0.01);
    expect(ground.point[1] - y).toBeLessThan(0.4);
  }
});

test('an instanced GLB becomes MultiMeshes, with ranges if it has LODs', () => {
  culleryJson('lod', plant('plants.glb'), '-o', at('lods.glb'));
  const files = ['plants.glb', 'lods.glb'];
  const trees = new GodotProject(at('project'), files.map(at)).probe('tree', { files });
  const [plain, chained] = files.map((file) => ofType(trees[file], 'MultiMeshInstance3D'));
  const plants = plantedRows();
  expectPlants(plain, plants);
  expectPlants(
    chained.filter(({ range }) => range[0] === 0),
    plants,
  );
  expect(chained.length).toBeGreaterThan(2 * plain.length);
});
