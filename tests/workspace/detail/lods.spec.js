// What `cullery lod` writes, as other programs read it.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { EXTMeshGPUInstancing, KHRMeshQuantization } from '@gltf-transform/extensions';
import { expect, test } from '@playwright/test';
import { CylinderGeometry, TorusKnotGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { cullery, culleryJson } from '../../support/command.js';
import { io, jsonOf, meshesOf, patched, validationErrors } from '../../support/gltf.js';
import { distance, LodModel, sizeOf } from '../../support/lods.js';
import { figure, saved } from '../../support/models.js';
import { arm, ball, chest, cube, modelOf, propBuilder, tile } from '../../support/props.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

const pathOf = (name) => test.info().outputPath(name);
const codes = ({ problems }) => problems.map(({ code }) => code);
let runs = 0;

/** `input` is a document or a path. */
async function reduced(input, ...flags) {
  const output = pathOf(`out-${runs++}.glb`);
  const path = typeof input === 'string' ? input : await saved(input, pathOf(`in-${runs}.glb`));
  const result = culleryJson('lod', path, '-o', output, ...flags);
  expect(await validationErrors(output)).toEqual([]);
  return { ...result, model: await LodModel.load(output) };
}

/** Holds every chain to the default limits, and the report to what is measured here. */
function expectSafe({ model, meshes }) {
  for (const { name, triangles, errors, coverage } of meshes) {
    const [finest, ...coarser] = model.chainOf(name).map((node) => model.soupOf(node));
    expect([finest, ...coarser].map((soup) => soup.length / 9)).toEqual(triangles);
    const size = sizeOf(finest);
    for (const [index, soup] of coarser.entries()) {
      const measured = distance(finest, soup);
      expect(measured, name).toBeLessThan(0.15 * size);
      expect(measured, name).toBeLessThan(errors[index + 1] * 1.15 + 1e-4 * size);
      expect(triangles[index + 1]).toBeLessThan(triangles[index]);
      expect(errors[index + 1]).toBeGreaterThanOrEqual(errors[index]);
      expect(coverage[index + 1]).toBeLessThan(coverage[index]);
      // The sphere around a box is at most √3 times as wide as its longest side.
      expect((errors[index + 1] / (size * Math.sqrt(3))) * coverage[index] * 1080).toBeLessThan(1.01);
    }
  }
}

test('a cube stays whole, a chair keeps its legs, and the report is true', async () => {
  const leg = (x, z) => new CylinderGeometry(0.02, 0.02, 1, 8).translate(x, 0, z);
  const seat = ball().scale(0.4, 0.05, 0.4).translate(0, 0.5, 0);
  const chair = mergeGeometries([seat, leg(0.3, 0.3), leg(-0.3, 0.3), leg(0.3, -0.3), leg(-0.3, -0.3)]).toNonIndexed();
  chair.computeVertexNormals();
  const result = await reduced(
    modelOf({ Crate: cube(), Chair: chair, Knot: new TorusKnotGeometry() }),
    '--ratios',
    '0.5,0.1,0.01',
  );
  expectSafe(result);
  expect(result.meshes.map(({ triangles }) => triangles.length)).toEqual([1, 4, 4]);
  expect(result.model.json.nodes[0]).toEqual({ name: 'Crate', mesh: 0 });
});

test('a viewer without MSFT_lod sees the model as it was', async () => {
  const input = await saved(figure(), pathOf('figure.glb'));
  const { output, model } = await reduced(input);
  expect(await meshesOf(output)).toMatchObject(await meshesOf(input));
  expect(model.json.scenes).toEqual(jsonOf(readFileSync(input)).scenes);
  expect([model.json.extensionsUsed, model.json.extensionsRequired]).toEqual([['MSFT_lod'], undefined]);
  const [finest, coarse] = model.chainOf('Body').map((node) => model.json.nodes[node]);
  const layoutOf = ({ mesh }) =>
    model.json.meshes[mesh].primitives.map(({ attributes, targets, material }) => [
      Object.keys(attributes),
      targets.length,
      material,
    ]);
  expect([layoutOf(coarse), coarse.skin, coarse.extras.slot]).toEqual([layoutOf(finest), finest.skin, 'Body']);
  const nodes = (await io.read(output)).getRoot().listNodes();
  for (const part of nodes
    .find((node) => node.getName() === 'Body_LOD2')
    .getMesh()
    .listPrimitives()) {
    const [position, lightmap, heat] = ['POSITION', 'TEXCOORD_1', '_HEAT'].map((name) => part.getAttribute(name));
    for (let vertex = 0; vertex < position.getCount(); vertex++) {
      const [x, y, z] = position.getElement(vertex, []);
      expect([...lightmap.getElement(vertex, []), heat.getScalar(vertex)]).toEqual([z, y, expect.closeTo(x * y, 5)]);
    }
  }
});

for (const files of [1, 2]) {
  test(`tiles in ${files === 1 ? 'one file' : 'two files'} stay closed between any two LODs`, async () => {
    const edges = [];
    for (const tiles of files === 1 ? [{ West: tile(0), East: tile(4) }] : [{ West: tile(0) }, { East: tile(4) }]) {
      const { model } = await reduced(modelOf(tiles));
      for (const soup of model.chains.flat().map((node) => model.soupOf(node))) {
        const corners = Array.from({ length: soup.length / 3 }, (_, at) => soup.slice(3 * at, 3 * at + 3));
        edges.push([...new Set(corners.filter(([x]) => x === 4).map(String))].sort());
      }
    }
    expect(edges[0]).toHaveLength(25);
    expect(edges).toEqual(Array(8).fill(edges[0]));
  });
}

test('the halves of a ball stay joined, though their cut is on no side of a box', async () => {
  const halves = [0, 1].map((half) => {
    const geometry = ball();
    const { array } = geometry.index;
    return geometry
      .setIndex([...(half ? array.slice(array.length / 2) : array.slice(0, array.length / 2))])
      .rotateZ(0.6);
  });
  const { model } = await reduced(modelOf({ Top: halves[0], Bottom: halves[1] }));
  const pointsOf = (soup) =>
    new Set(
      Array.from({ length: soup.length / 3 }, (_, at) =>
        soup
          .slice(3 * at, 3 * at + 3)
          .map((part) => Math.round(part * 1e4) + 0)
          .join(),
      ),
    );
  const shared = (top, bottom) =>
    [...pointsOf(model.soupOf(top))].filter((point) => pointsOf(model.soupOf(bottom)).has(point)).length;
  const [tops, bottoms] = model.chains;
  expect([shared(tops[0], bottoms[0]), shared(tops.at(-1), bottoms[1]), tops.length]).toEqual([32, 32, 4]);
});

for (const motion of ['skin', 'morph']) {
  test(`an arm with a ${motion} keeps its shape in motion, and the error counts that`, async () => {
    const { model, meshes } = await reduced(arm(motion));
    const [finest, ...coarser] = model.chainOf('Arm');
    for (const share of [0.5, 1]) {
      model.pose(share);
      for (const [index, node] of coarser.entries()) {
        const measured = distance(model.soupOf(finest), model.soupOf(node));
        expect(measured).toBeLessThan(Math.min(meshes[0].errors[index + 1] * 1.15 + 1e-4, 0.03));
      }
    }
    expect(meshes[0].triangles.at(-1)).toBeLessThanOrEqual(64);
  });
}

test('variants, extras and names last, a lid is under no LOD, and every scene gets LODs', async () => {
  const { model } = await reduced(chest());
  const { nodes, meshes, animations, scenes } = model.json;
  expect(model.chains.map(([node, ...coarser]) => [nodes[node].name, coarser.length]).sort()).toEqual([
    ['Well-col', 3],
    ['chest', 3],
    ['chest_lid', 3],
  ]);
  for (const node of model.chainOf('chest').map((index) => nodes[index])) {
    const [primitive] = meshes[node.mesh].primitives;
    expect([node.children, node.extras.loot, primitive.extras]).toEqual([undefined, 'gold', { wood: true }]);
    expect(primitive.extensions.KHR_materials_variants.mappings).toHaveLength(2);
  }
  expect(animations[0].channels.map(({ target }) => target.node)).toEqual(scenes[0].nodes);
  expect(nodes[scenes[0].nodes[0]].children.map((child) => nodes[child].name)).toEqual(['chest_lid', 'chest']);
  expect(nodes.filter(({ name }) => name.endsWith('-col'))).toHaveLength(1);
});

test('siblings are a choice, and each instance has every LOD', async () => {
  const document = chest();
  const { model } = await reduced(document, '--layout', 'siblings', '--ratios', '0.3');
  const { nodes, scenes, extensionsUsed } = model.json;
  const names = (list) => list.map((node) => nodes[node].name).sort();
  expect(names(nodes[scenes[0].nodes[0]].children)).toEqual([
    'chest_LOD0',
    'chest_LOD1',
    'chest_lid_LOD0',
    'chest_lid_LOD1',
  ]);
  expect([names(scenes[1].nodes), extensionsUsed]).toEqual([
    ['Well-col_LOD0', 'Well-col_LOD1'],
    ['KHR_materials_variants'],
  ]);

  const { document: field, node, shape, accessor } = propBuilder();
  const copies = field.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  node('Rock', shape(ball())).setExtension(
    'EXT_mesh_gpu_instancing',
    copies.setAttribute(
      'TRANSLATION',
      accessor([
        [0, 0, 0],
        [5, 0, 0],
      ]),
    ),
  );
  const instanced = await reduced(field);
  expect(instanced.model.chains[0].map((index) => instanced.model.objects[index].count)).toEqual([2, 2, 2, 2]);
  expect(instanced.triangles[0]).toBe(2 * instanced.meshes[0].triangles[0]);
});

for (const layout of ['msft-lod', 'siblings']) {
  test(`LODs that were made as ${layout} are made again, with nothing left over`, async () => {
    const fresh = await reduced(chest(), '--ratios', '0.3,0.1');
    const first = await reduced(chest(), '--layout', layout);
    const again = await reduced(first.output, '--ratios', '0.3,0.1');
    const summary = ({ model, meshes, problems }) => ({
      meshes: meshes.toSorted((a, b) => a.name.localeCompare(b.name)),
      lists: ['nodes', 'meshes', 'accessors'].map((list) => model.json[list].length),
      problems,
    });
    expect(summary(again)).toEqual(summary(fresh));
  });
}

test("an artist's LODs are kept and linked, until they are to be replaced", async () => {
  const document = modelOf({ Rock_LOD0: ball(), Rock_lod2: ball(12) });
  document.getRoot().listNodes()[1].setTranslation([9, 0, 0]);
  const kept = await reduced(document, '--ratios', '0.5,0.25');
  expect([kept.meshes[0].triangles, codes(kept), kept.model.json.scenes[0].nodes]).toEqual([
    [960, expect.closeTo(480, -0.5), 120],
    ['own-lods'],
    [0],
  ]);
  expect(distance(kept.model.soupAt(0), kept.model.soupAt(2))).toBeCloseTo(kept.meshes[0].errors[2], 2);
  expect((await reduced(kept.output, '--ratios', '0.5,0.25')).meshes).toEqual(kept.meshes);
  const replaced = await reduced(kept.output, '--replace', '--ratios', '0.5,0.25');
  expect([replaced.meshes[0].triangles, codes(replaced), replaced.model.json.meshes.length]).toEqual([
    [960, expect.closeTo(480, -0.5), expect.closeTo(240, -0.5)],
    [],
    3,
  ]);

  const link = (json) => {
    Object.assign(json, { extensionsUsed: ['MSFT_lod'], scenes: [{ nodes: [0] }] });
    Object.assign(json.nodes[0], {
      extensions: { MSFT_lod: { ids: [1] } },
      extras: { MSFT_screencoverage: [0.3, 0.01] },
    });
  };
  writeFileSync(
    pathOf('linked.glb'),
    patched(Buffer.from(await io.writeBinary(modelOf({ High: ball(), Low: ball(12) }))), link),
  );
  const linked = await reduced(pathOf('linked.glb'));
  expect(linked.meshes).toMatchObject([{ name: 'High', triangles: [960, 120], coverage: [0.3, 0.01] }]);
  expect(linked.model.json.nodes).toEqual(jsonOf(readFileSync(pathOf('linked.glb'))).nodes);
});

test('a budget is for the whole model, and one that is missed fails', async () => {
  const input = await saved(
    modelOf({ Ball: ball(64), ...Object.fromEntries([...'abcdefgh'].map((name) => [name, cube()])) }),
    pathOf('in.glb'),
  );
  const { triangles } = await reduced(input, '--triangles', '1k,300');
  expect(triangles.map((count, lod) => count / [4064, 1000, 300][lod])).toEqual(
    Array(3).fill(expect.closeTo(0.93, 0.8)),
  );
  expect([triangles[1] <= 1000, triangles[2] <= 300]).toEqual([true, true]);
  const missed = cullery('lod', input, '-o', pathOf('missed.glb'), '--triangles', '1000,50', '--json');
  expect([missed.status, JSON.parse(missed.stdout).problems]).toMatchObject([
    1,
    [{ code: 'missed-budget', message: expect.stringContaining('LOD 2') }],
  ]);
});

test('from each distance, the error is within so many pixels', async () => {
  const document = modelOf({ Ball: ball(96) });
  document.getRoot().listNodes()[0].setScale([3, 3, 3]);
  const { model } = await reduced(document, '--distances', '10m, 40m', '--pixel-error', '2');
  for (const [index, metres] of [10, 40].entries()) {
    const pixels = (distance(model.soupAt(0), model.soupAt(index + 1)) * 1080) / (2 * metres * Math.tan(Math.PI / 6));
    expect([pixels > 0.8, pixels < 2.1], `${pixels}`).toEqual([true, true]);
  }
});

test('compression keeps the shape and the motion, and drops what is unused', async () => {
  const document = figure();
  document.createMaterial('Unused');
  const plain = await reduced(document);
  const packed = await reduced(document, '--compress');
  expect(statSync(packed.output).size).toBeLessThan(statSync(plain.output).size / 2);
  expect(packed.model.json.materials.map(({ name }) => name)).not.toContain('Unused');
  for (const lod of [0, 3])
    expect(distance(plain.model.pose(0.5).soupAt(lod), packed.model.pose(0.5).soupAt(lod))).toBeLessThan(0.002);
  // The validator cannot look into compressed views.
  const unpacked = await io.read(packed.output);
  unpacked
    .getRoot()
    .listExtensionsUsed()
    .find(({ extensionName }) => extensionName === 'EXT_meshopt_compression')
    .dispose();
  expect(await validationErrors(await saved(unpacked, pathOf('unpacked.glb')))).toEqual([]);

  expect((await reduced(packed.output)).problems).toMatchObject([{ code: 'larger-output', severity: 'warning' }]);
});

test('a quantised model keeps its shape when it is compressed', async () => {
  const document = modelOf({ Ball: ball() });
  document.createExtension(KHRMeshQuantization).setRequired(true);
  const position = document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('POSITION');
  position.setArray(Int16Array.from(position.getArray(), (value) => value * 32767)).setNormalized(true);
  expectSafe(await reduced(document, '--compress'));
});

test("an artist's chain is found beside a skeleton of its name, and may share its LODs", async () => {
  const document = modelOf({ Hero: cube(), Hero_LOD0: ball(), Hero_LOD1: ball(12), Twin: ball() });
  const share = (json) => {
    json.nodes[0] = { name: 'Hero' };
    json.nodes[3].extensions = 'none';
    const holder = (x) => ({
      name: `Rock ${x}`,
      mesh: 1,
      translation: [x, 0, 0],
      extensions: { MSFT_lod: { ids: [6] } },
    });
    json.nodes.push(holder(3), holder(6), { name: 'Low', mesh: 2 });
    json.scenes[0].nodes.push(4, 5);
    json.extensionsUsed = ['MSFT_lod'];
  };
  writeFileSync(pathOf('shared.glb'), patched(Buffer.from(await io.writeBinary(document)), share));
  const { model } = await reduced(pathOf('shared.glb'), '--layout', 'siblings', '--ratios', '0.5');
  const xOf = (name) => model.objects[model.chainOf(name)[0]].position.x;
  expect(['Hero_LOD1', 'Rock 3_LOD1', 'Rock 6_LOD1'].map(xOf)).toEqual([0, 3, 6]);
  expect(model.json.nodes.filter(({ name }) => name.startsWith('Hero'))).toHaveLength(3);
});

test('real flat-shaded props are reduced safely, into valid files', { tag: '@slow' }, async () => {
  test.skip(!hasRealFiles);
  const { files } = culleryJson('lod', realFile('props'), '-o', pathOf('props'));
  for (const file of files) {
    expect(await validationErrors(file.output), file.input).toEqual([]);
    const model = await LodModel.load(file.output);
    if (model.chains.length === 1) expectSafe({ ...file, model });
  }
  const total = (lod) => files.reduce((sum, { triangles }) => sum + triangles[lod], 0);
  expect(total(3) / total(0)).toBeLessThan(0.2);
});
