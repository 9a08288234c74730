// Generating rooms, in the command, the API and the studio.
import { existsSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { generateRooms, openLevel } from 'cullery';
import { DoubleSide, PerspectiveCamera, Raycaster, Vector2, Vector3 } from 'three';
import { cullery, culleryJson } from '../../support/command.js';
import { io, loadInThree, trianglesOf, validationErrors } from '../../support/gltf.js';
import { mergedGrid, SIDE } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { test } from '../../support/studio.js';

const path = (name) => test.info().outputPath(name);
const errors = ({ problems }) => problems.filter(({ severity }) => severity === 'error');

async function objectTriangles(file) {
  const nodes = (await io.read(file)).getRoot().listNodes();
  return nodes
    .filter((node) => !/-(bound|portal)$/.test(node.getName()))
    .flatMap(trianglesOf)
    .sort();
}

/** Casts three.js's rays from each eye. Gives the rays that end on what is not drawn, and the mean triangles drawn. */
async function look(file, eyes, rays) {
  const level = await openLevel(file);
  const { scene, parser } = await loadInThree(file);
  scene.updateMatrixWorld();
  const nodeOf = (mesh) => parser.associations.get(mesh)?.nodes ?? parser.associations.get(mesh.parent).nodes;
  const nodes = new Set(level.objects.map(({ node }) => node));
  const meshes = scene.getObjectsByProperty('isMesh', true).filter((mesh) => nodes.has(nodeOf(mesh)));
  for (const mesh of meshes) mesh.material.side = DoubleSide;
  const camera = new PerspectiveCamera(60, 16 / 9);
  const raycaster = new Raycaster();
  let lost = 0;
  let triangles = 0;
  for (const [index, eye] of eyes.entries()) {
    const target = new Vector3(Math.cos(index * 2.4), 0.3 * Math.sin(index), Math.sin(index * 2.4));
    camera.position.fromArray(eye);
    camera.lookAt(target.add(camera.position));
    camera.updateMatrixWorld();
    const drawn = new Set(Array.from(level.drawn({ eye, target }), (object) => level.objects[object].node));
    const isDrawn = (mesh) => drawn.has(nodeOf(mesh));
    for (const { geometry } of meshes.filter(isDrawn))
      triangles += (geometry.index ?? geometry.attributes.position).count / 3;
    for (let ray = 0; ray < rays; ray++) {
      raycaster.setFromCamera(new Vector2(((ray * 0.7549) % 1) * 2 - 1, ((ray * 0.5698) % 1) * 2 - 1), camera);
      const hits = raycaster.intersectObjects(meshes, false);
      const nearest = hits.filter(({ distance }) => distance < hits[0].distance + 1e-3);
      if (nearest.length > 0 && !nearest.some(({ object }) => isDrawn(object))) lost++;
    }
  }
  level.close();
  return { lost, triangles: triangles / eyes.length };
}

test('a merged mesh gets its rooms, and is split with every triangle as it was', async () => {
  const input = await saved(mergedGrid(3, 2), path('keep.glb'));
  const result = culleryJson('rooms', input, '--generate', '-o', path('out.glb'), '--sidecar', path('out.culling'));
  const { generation, ...checked } = result;
  expect(checked).toEqual(culleryJson('rooms', path('out.glb')));
  expect(checked).toMatchObject({ rooms: 6, portals: 7, problems: [] });
  expect(generation).toMatchObject({ rooms: 6, split: ['Keep-col'], before: { drawCalls: expect.closeTo(2) } });
  expect(await validationErrors(path('out.glb'))).toEqual([]);
  const original = await objectTriangles(input);
  expect(await objectTriangles(path('out.glb'))).toEqual(original);
  const level = await openLevel(path('out.glb'));
  expect(level.objects.filter(({ name }) => !name.endsWith('Keep-col'))).toEqual([]);
  expect(Buffer.from(await (await level.toSidecar()).arrayBuffer())).toEqual(readFileSync(path('out.culling')));

  const eyes = Array.from({ length: 24 }, (_, at) => [((at % 3) + 0.3) * SIDE, 1.6, ((at % 2) + 0.1 + at / 30) * SIDE]);
  const { lost, triangles } = await look(path('out.glb'), eyes, 150);
  expect(lost).toBe(0);
  expect(triangles).toBeLessThan(original.length / 2);
});

test('the API gives the same file, and a level that rooms cannot help is told so', async () => {
  const input = await saved(mergedGrid(2, 1), path('keep.glb'));
  const generate = (...flags) => cullery('rooms', input, '--generate', '-o', path('out.glb'), ...flags);
  expect(generate().status).toBe(0);
  const glb = await (await generateRooms(input)).toGlb();
  expect(Buffer.from(await glb.arrayBuffer()).equals(readFileSync(path('out.glb')))).toBe(true);
  expect(await generateRooms(input, { keepWhole: ['keep-COL'] })).toMatchObject({
    split: [],
    noGain: expect.stringContaining('kept whole'),
  });
  const hall = generate('--smallest-room', '50');
  expect([hall.status, hall.stdout]).toEqual([1, expect.stringContaining('it is one open space')]);
});

test('wrong flags and names are refused before anything is written', async () => {
  const input = await saved(mergedGrid(2, 1), path('keep.glb'));
  const to = ['--generate', '-o', path('out.glb')];
  for (const [flags, message] of [
    [['--generate'], 'needs -o'],
    [['--keep-whole', 'x'], '--keep-whole needs --generate'],
    [['--generate', '-o', input], 'would be overwritten'],
    [[...to, '--door', 'Gate'], 'no object “Gate”'],
    [[...to, '--lock', 'hall'], 'no room “hall”'],
    [[...to, '--smallest-opening', '3'], 'Smallest opening'],
  ]) {
    expect(cullery('rooms', input, ...flags)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
  expect(existsSync(path('out.glb'))).toBe(false);
});

for (const [name, roomed] of [
  ['boxrooms', 'lportal_boxrooms'],
  ['godoom', 'godoom'],
  ['kit_dungeon', 'kit_dungeon'],
]) {
  test(`${name} loses nothing, and draws at most 1.3 times what its hand-placed rooms do`, async () => {
    test.skip(!hasRealFiles);
    const result = culleryJson('rooms', realFile(`levels/plain/${name}.glb`), '--generate', '-o', path('out.glb'));
    expect(errors(result)).toEqual([]);
    const eyes = JSON.parse(readFileSync(realFile(`levels/plain/${name}.eyes.json`), 'utf8'));
    const { lost, triangles } = await look(path('out.glb'), eyes, 20);
    expect(lost).toBe(0);
    expect(triangles).toBeLessThan((await look(realFile(`levels/${roomed}.glb`), eyes, 0)).triangles * 1.3);
  });
}

test('the portals that a level has already do not turn its ramps into doors', () => {
  test.skip(!hasRealFiles);
  const result = culleryJson('rooms', realFile('levels/godoom.glb'), '--generate', '-o', path('out.glb'));
  expect([result.generation.doors, errors(result)]).toEqual([[], []]);
});

test('a level with no rooms is offered them, and they are undone in one step', async ({ studio, page }) => {
  const counts = page.locator('.counts');
  await page.getByRole('link', { name: 'Rooms' }).click();
  await expect(counts).toContainText('FrustOp');
  await studio.open(await saved(mergedGrid(3, 1), path('keep.glb')));
  await studio.button('Generate rooms').first().click();
  await expect(counts).toContainText('of 3 rooms');
  await expect(page.getByRole('table', { name: 'Cost of a view' })).toContainText('Mean after');
  await expect(page.locator('.problems')).toContainText('None found.');

  const exported = await studio.download('Export');
  const level = await openLevel(exported);
  expect(level.objects.length).toBeGreaterThanOrEqual(3);
  await page.keyboard.press('Control+z');
  await expect(counts).toContainText('of 0 rooms');
  await expect(page.getByRole('table', { name: 'Cost of a view' })).toHaveCount(0);
});
