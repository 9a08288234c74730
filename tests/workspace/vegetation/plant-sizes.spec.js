// Where a plant model stands, and how tall.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Box3 } from 'three';
import { culleryJson } from '../../support/command.js';
import { loadInThree } from '../../support/gltf.js';
import { builder, post, saved, tube } from '../../support/models.js';
import { asc } from '../../support/terrains.js';

const at = (name) => test.info().outputPath(name);

/** The box of each plant as three.js draws the export, on ground that is flat at 0. */
async function boxesOf(species, models, version = 2) {
  writeFileSync(
    at('flat.asc'),
    asc(33, 33, () => 0),
  );
  const oak = { name: 'Oak', form: 'broadleaf', spacing: 6, density: 1, minScale: 1, maxScale: 1, ...species };
  writeFileSync(at('biome.json'), JSON.stringify({ version, species: [oak] }));
  const flags = ['--biome', at('biome.json'), ...(models.length > 0 ? ['--models', ...models] : [])];
  culleryJson('plant', at('flat.asc'), '-o', at('out.glb'), '--as', 'plain-glb', ...flags);
  const { scene } = await loadInThree(at('out.glb'));
  const boxes = [];
  scene.updateMatrixWorld();
  scene.traverse((node) => node.isMesh && boxes.push(new Box3().setFromObject(node, true)));
  expect(boxes.length).toBeGreaterThan(8);
  return boxes;
}

const heightsOf = (boxes) => [...new Set(boxes.map(({ min, max }) => Math.round(max.y - min.y)))].sort((a, b) => a - b);

test("a model that lies far from its file's origin is planted where one at the origin is", async () => {
  const plant = async (offset) => boxesOf({ models: ['oak.glb'] }, [await saved(post(6, offset), at('oak.glb'))]);
  const home = await plant([0, 0, 0]);
  const away = await plant([30, 0, -12]);
  const gaps = home.map((box, index) => box.min.distanceTo(away[index].min));
  expect(Math.max(...gaps)).toBeLessThan(0.01);
});

test('each model of a species is fitted to its height', async () => {
  const models = [await saved(post(0.5), at('toy.glb')), await saved(post(12), at('tall.glb'))];
  expect(heightsOf(await boxesOf({ models: ['toy.glb', 'tall.glb'], height: 8 }, models))).toEqual([8]);
  const generated = (await boxesOf({ height: 8, variants: 1 }, [])).map(({ max }) => max.y);
  expect(Math.max(...generated)).toBeCloseTo(8, 0);
});

test('a biome of version 1 keeps its sizes', async () => {
  const models = [await saved(post(0.5), at('toy.glb')), await saved(post(2), at('tall.glb'))];
  const species = { models: ['toy.glb', 'tall.glb'], minScale: 6, maxScale: 6 };
  expect(heightsOf(await boxesOf(species, models, 1))).toEqual([3, 12]);
});

test('a biome of version 2 opens whole', () => {
  writeFileSync(at('field.asc'), asc(17, 17));
  const stored = 'tests/fixtures/format-2/heath.biome.json';
  culleryJson('plant', at('field.asc'), '-o', at('again.json'), '--biome', stored);
  expect(JSON.parse(readFileSync(at('again.json')))).toMatchObject(JSON.parse(readFileSync(stored)));
});

test('a coarser level that lacks the trunk stays in the air, and one that is set out beside it comes home', async () => {
  const tree = post(8);
  const [trunk] = tree.getRoot().listNodes();
  const level = (name, translation) =>
    tree.createNode(name).setMesh(trunk.getMesh()).setScale([1, 0.5, 1]).setTranslation(translation);
  trunk.setName('Oak_LOD0');
  tree
    .getRoot()
    .listScenes()[0]
    .addChild(level('Oak_LOD1', [0, 4, 0]))
    .addChild(level('Oak_LOD2', [20, 0, 0]));
  writeFileSync(at('field.asc'), asc(33, 33));
  culleryJson(
    'plant',
    at('field.asc'),
    '-o',
    at('out.glb'),
    '--as',
    'models',
    '--models',
    await saved(tree, at('own.glb')),
  );
  const { scene } = await loadInThree(at('out.glb'));
  const boxOf = (name) => new Box3().setFromObject(scene.getObjectByName(name));
  const [finest, crown, beside] = [0, 1, 2].map((number) => boxOf(`own_LOD${number}`));
  expect([crown.min.y - finest.min.y, beside.min.x - finest.min.x]).toEqual([expect.closeTo(4), expect.closeTo(0)]);
});

test('each plant of a kit is a species on its own foot, and a crown stays on its trunk', async () => {
  const { document, node, accessor } = builder();
  const add = (name, radius, bottom, top, x) => {
    const { points, corners } = tube(radius, bottom, top, 12, 4);
    const primitive = document.createPrimitive().setAttribute('POSITION', accessor(points));
    node(name, primitive.setIndices(accessor(corners, Uint16Array))).setTranslation([x, 0, 0]);
  };
  add('Pine', 0.3, 0, 5, 0);
  add('Crown', 1.5, 4, 9, 0);
  add('Birch', 0.5, 0, 6, 10);
  add('Birch_LOD1', 0.5, 0, 6, 20);
  const kit = await saved(document, at('kit.glb'));
  const boxes = await boxesOf({ density: 0 }, [kit]);
  expect(Math.max(...boxes.map(({ min, max }) => max.x - min.x))).toBeLessThan(5);
  const { species } = culleryJson('plant', at('flat.asc'), '-o', at('out.csv'), '--models', kit);
  const names = species.map(({ name }) => name).filter((name) => name.startsWith('kit'));
  expect(names.sort()).toEqual(['kit Birch', 'kit Pine']);
});
