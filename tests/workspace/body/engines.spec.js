// The exports for engines, read as those engines read them.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { wardrobeOf } from '../../../pkg/three.js';
import { cullery, culleryJson } from '../../support/command.js';
import { io, jsonOf, loadInThree, meshesOf, patched, posedByThree, validationErrors } from '../../support/gltf.js';
import { figure, figureOf, saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

const at = (name) => test.info().outputPath(name);
const mask = (path, ...flags) => culleryJson('mask', path, '-o', at('out.glb'), ...flags);
const total = (meshes) => Object.values(meshes).flat().length;

/** The triangles that Avatar Optimizer or Mesh Cutter would remove, and those that the mask file says to. */
async function expectTexturesToMask(path, rule) {
  const flags = [
    '--textures',
    at(rule),
    '--texture-rule',
    rule,
    '--save-masks',
    at('masks.json'),
    '--method',
    'probes',
  ];
  const { textures } = mask(path, ...flags);
  const { meshes } = JSON.parse(readFileSync(at('masks.json')));
  const nodes = (await io.read(path)).getRoot().listNodes();
  for (const { file, left } of textures) {
    const [garment, target, material] = file.split('.');
    const { width, data } = PNG.sync.read(readFileSync(at(`${rule}/${file}`)));
    const texel = (t) => Math.floor(Math.fround(t - Math.floor(t)) * width);
    // Unity's v is 1 less glTF's, and its rows count from the bottom.
    const isBlack = ([u, v]) => data[4 * ((width - 1 - texel(v)) * width + texel(u))] === 0;
    const wanted = new Set(
      meshes.find(({ name }) => name === target).masks.find((each) => each.garment === garment).hidden,
    );
    for (const triangle of left) wanted.delete(triangle);

    let triangle = 0;
    const wrong = [];
    for (const primitive of nodes
      .find((node) => node.getName() === target)
      .getMesh()
      .listPrimitives()) {
      const indices = primitive.getIndices().getArray();
      const uvs = primitive.getAttribute('TEXCOORD_0');
      const isOurs = primitive.getMaterial().getName().replace(/\W/g, '_') === material;
      for (let corner = 0; corner < indices.length; corner += 3, triangle++) {
        const corners = [0, 1, 2].map((k) => uvs.getElement(indices[corner + k], []));
        const [a, b, c] = corners.map(([u, v]) => [u, Math.fround(1 - v)]);
        const centroid = [0, 1].map((axis) => Math.fround(Math.fround(Math.fround(a[axis] + b[axis]) + c[axis]) / 3));
        const goes = { all: [a, b, c].every(isBlack), any: [a, b, c].some(isBlack), centroid: isBlack(centroid) }[rule];
        if (isOurs && goes !== wanted.has(triangle)) wrong.push(triangle);
      }
    }
    expect(wrong, file).toEqual([]);
  }
  return textures;
}

test('each rule removes what the report says, on a material each', async () => {
  const path = await saved(figure(), at('figure.glb'));
  for (const rule of ['all', 'any', 'centroid']) {
    const names = (await expectTexturesToMask(path, rule)).map(({ file }) => file);
    expect(names).toEqual(expect.arrayContaining([`Shirt.Body.Body_0.${rule}.png`, `Shirt.Body.Body_1.${rule}.png`]));
  }
});

test('on a real body, the centroid rule is exact and the corner rules nearly so', { tag: '@slow' }, async () => {
  test.skip(!hasRealFiles);
  for (const [rule, most] of Object.entries({ all: 0.1, any: 0.1, centroid: 0.005 })) {
    const textures = await expectTexturesToMask(realFile('characters/m_tshirt_jeans.glb'), rule);
    const { hidden, left } = textures.find(({ file }) => file.startsWith('TShirtJeans.Body'));
    expect(left.length / hidden, rule).toBeLessThan(most);
  }
});

test('saved masks give the same model on a re-export with shuffled triangles', async () => {
  mask(await saved(figure(), at('figure.glb')), '--save-masks', at('masks.json'));
  const expected = await meshesOf(at('out.glb'));
  const shuffled = figure();
  for (const primitive of shuffled
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())) {
    const corners = primitive.getIndices().getArray();
    primitive
      .getIndices()
      .setArray(corners.map((_, i) => corners[3 * ((Math.floor(i / 3) * 7 + 5) % (corners.length / 3)) + (i % 3)]));
  }
  const { method, problems } = mask(await saved(shuffled, at('shuffled.glb')), '--masks', at('masks.json'));
  expect([method, problems[0].code]).toEqual([null, 'rematched']);
  for (const [name, triangles] of Object.entries(await meshesOf(at('out.glb')))) {
    expect(triangles.toSorted()).toEqual(expected[name].toSorted());
  }
});

test('in three.js, each outfit of a swappable model shows just what its own culled export holds', async () => {
  const animated = patched(Buffer.from(await io.writeBinary(figure())), ({ animations: [clip], accessors }) => {
    const { input } = clip.samplers[0];
    clip.samplers.push({ input, output: accessors.push({ ...accessors[input] }) - 1 });
    clip.channels.push({ sampler: 1, target: { node: 2, path: 'weights' } });
  });
  writeFileSync(at('figure.glb'), animated);
  culleryJson('mask', at('figure.glb'), '-o', at('swap.glb'), '--swappable', '--save-masks', at('masks.json'));
  expect(await validationErrors(at('swap.glb'))).toEqual([]);
  const whole = new Set(await posedByThree(at('figure.glb'), 'Body', 0.7));
  expect(new Set(await posedByThree(at('swap.glb'), 'Body', 0.7))).toEqual(whole);

  const gltf = await loadInThree(at('swap.glb'));
  const wardrobe = await wardrobeOf(gltf);
  for (const worn of [['Shirt', 'Coat'], ['Coat'], ['Shirt'], []]) {
    for (const { name } of wardrobe.garments) wardrobe.wear(name, worn.includes(name));
    let shown = 0;
    gltf.scene.traverseVisible(({ geometry, layers }) => {
      if (layers.test(layers)) shown += (geometry?.index.count ?? 0) / 3;
    });
    mask(
      await saved(figureOf('Body', ...worn), at('outfit.glb')),
      ...(worn.length > 0 ? ['--masks', at('masks.json')] : []),
    );
    expect(shown, worn.join()).toBe(total(await meshesOf(at('out.glb'))));
  }
});

test('garments from their own files give the model that one file would', async () => {
  mask(await saved(figure(), at('figure.glb')), '--method', 'probes');
  const expected = await meshesOf(at('out.glb'));
  const coat = await posedByThree(at('out.glb'), 'Coat', 0.6);
  const garments = [await saved(figureOf('Shirt'), at('shirt.glb')), await saved(figureOf('Coat'), at('coat.gltf'))];
  mask(
    await saved(figureOf('Body'), at('body.glb')),
    '--method',
    'probes',
    ...garments.flatMap((path) => ['--garment', path]),
  );

  expect(await validationErrors(at('out.glb'))).toEqual([]);
  expect(await meshesOf(at('out.glb'))).toEqual(expected);
  expect(await posedByThree(at('out.glb'), 'Coat', 0.6)).toEqual(coat);
  const { nodes, animations, images } = jsonOf(readFileSync(at('out.glb')));
  expect([nodes.filter(({ name }) => name === 'Spine').length, animations.length, images.at(-1).mimeType]).toEqual([
    1,
    1,
    'image/png',
  ]);

  writeFileSync(garments[0], 'glTF');
  expect(cullery('mask', at('body.glb'), '-o', at('out.glb'), '--garment', garments[0]).stderr).toMatch(
    /^error: shirt.glb is damaged/,
  );
});

test('a VRM 1 shirt on a VRM 0 body faces the same way', async () => {
  const asVrm = async (document, name, extension) => {
    const mark = (json) =>
      Object.assign(json, { extensions: { [extension]: { materialProperties: [] } }, extensionsUsed: [extension] });
    writeFileSync(at(name), patched(Buffer.from(await io.writeBinary(document)), mark));
    return at(name);
  };
  const body = await asVrm(figureOf('Body'), 'body.vrm', 'VRM');
  const shirt = await asVrm(figureOf('Shirt'), 'shirt.vrm', 'VRMC_vrm');
  culleryJson('mask', body, '-o', at('out.vrm'), '--garment', shirt, '--method', 'probes');
  // The shirt's first vertex is at the front of its hem.
  const [, , z] = (await posedByThree(at('out.vrm'), 'Shirt', 0))[0].split(',');
  expect(Number(z)).toBeCloseTo(-0.21);
  expect(jsonOf(readFileSync(at('out.vrm'))).extensionsUsed).toEqual(['VRM']);
});

test('the default method is pose-safe, and a check lists changes at rest and then the worst findings first', async () => {
  const path = await saved(figure(), at('figure.glb'));
  const { method, faults } = mask(path, '--check', '--layer', 'Shirt=4', '--vary', 'bulge');
  expect([method, faults.length > 0]).toEqual(['poses', true]);
  const isAtRest = ({ kind }) => Number(kind === 'changed');
  expect(faults).toEqual(faults.toSorted((a, b) => isAtRest(b) - isAtRest(a) || b.area - a.area));
  expect(Object.keys(faults[0])).toEqual(['kind', 'mesh', 'garment', 'area', 'clip', 'time']);
});
