// Takes every third triangle out of models of every kind, and has other tools read what is left.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { expect, test } from '@playwright/test';
import * as wasm from '../../../web/src/generated/body.js';
import { findModulesBy } from '../../../web/src/jobs/modules.ts';
import { openAs } from '../../../web/src/jobs/opening.ts';
import { unpack } from '../../../web/src/jobs/parcel.ts';
import { runner } from '../../../web/src/workspace/body/jobs.ts';
import { io, jsonOf, patched, trianglesOf, validationErrors } from '../../support/gltf.js';
import { figure, saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

wasm.initSync({ module: readFileSync('pkg/body.wasm') });
findModulesBy((name) => WebAssembly.compile(readFileSync(`pkg/${name}.wasm`)));

const at = (name) => test.info().outputPath(name);
const quiet = () => {};

/** Adds a last node that can own the masks. */
function addGarment(json) {
  const append = (list, entry) => {
    json[list] ??= [];
    return json[list].push(entry) - 1;
  };
  const data = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer).toString('base64');
  const buffer = append('buffers', { byteLength: 36, uri: `data:application/octet-stream;base64,${data}` });
  const bufferView = append('bufferViews', { buffer, byteLength: 36 });
  const POSITION = append('accessors', {
    bufferView,
    componentType: 5126,
    count: 3,
    type: 'VEC3',
    min: [0, 0, 0],
    max: [1, 1, 0],
  });
  const node = append('nodes', { mesh: append('meshes', { primitives: [{ attributes: { POSITION } }] }) });
  json.scenes[json.scene ?? 0].nodes.push(node);
}

/** Writes out.glb with the triangles that `runs` gives hidden on each mesh, and gives the nodes of those. */
async function cull(path, runs) {
  const model = new Blob([patched(readFileSync(path), addGarment)]);
  const beside = async (name) => new Blob([readFileSync(join(dirname(path), name))]);
  const { parcel, sources } = await openAs(
    runner,
    { name: basename(path), read: async () => model, beside },
    {},
    quiet,
  );
  const editor = await unpack(wasm, parcel, (document) => new wasm.Opening(document).step());
  const stored = JSON.parse(editor.stored());
  const targets = editor.newState().body.items;
  const garment = targets.pop().item.node;
  stored.work.body.outfit.ignoredSlots = [];
  for (const item of stored.work.body.outfit.items) item.role = item.node === garment ? 'garment' : 'body';
  stored.work.body.masks = targets.map(({ item, triangles }) => {
    return { pair: { garment, target: item.node }, auto: [], painted: runs(triangles), kept: [], pokes: [] };
  });
  const masked = await runner.restore('The test', JSON.stringify(stored), sources, quiet);
  const { blob } = await runner.export(masked.parcel, { type: 'culled' }, quiet, sources);
  writeFileSync(at('out.glb'), Buffer.from(await blob.arrayBuffer()));

  const allowed = await validationErrors(path);
  expect(
    (await validationErrors(at('out.glb'))).filter((code) => !allowed.includes(code)),
    path,
  ).toEqual([]);
  return targets.map(({ item }) => item.node);
}

const everyThird = (count) => Array.from({ length: Math.floor(count / 3) }, () => [2, 1]).flat();
const all = (count) => [0, count];

/** glTF-Transform refuses a file that requires an extension it does not know. */
async function nodesOf(path) {
  const file = await io.readAsJSON(path);
  const text = JSON.stringify(file.json).replaceAll('KHR_meshopt_compression', 'EXT_meshopt_compression');
  const json = { ...JSON.parse(text), animations: [] };
  json.extensionsRequired = json.extensionsRequired?.filter((name) => name !== 'KHR_animation_pointer');
  return (await io.readJSON({ ...file, json })).getRoot().listNodes();
}

async function expectExactCull(path) {
  const targets = await cull(path, everyThird);
  const before = await nodesOf(path);
  const after = await nodesOf(at('out.glb'));
  for (const node of targets) {
    const expected = trianglesOf(before[node]).filter((_, index) => index % 3 !== 2);
    const found = trianglesOf(after[node]);
    const wrong = Math.max(
      expected.findIndex((triangle, index) => triangle !== found[index]),
      0,
    );
    expect([found.length, found[wrong]], `node ${node} of ${path}`).toEqual([expected.length, expected[wrong]]);
  }
}

test('plain, Draco and meshopt files keep every value of what stays', async () => {
  for (const Compression of [undefined, KHRDracoMeshCompression, EXTMeshoptCompression]) {
    const document = figure();
    if (Compression) document.createExtension(Compression).setRequired(true);
    // Draco's encoder takes no sparse accessors.
    if (Compression) for (const accessor of document.getRoot().listAccessors()) accessor.setSparse(false);
    await expectExactCull(await saved(document, at('figure.glb')));
  }
});

test('every real file keeps every value of what stays, and is valid with all of it gone', async () => {
  test.skip(!hasRealFiles);
  for (const path of Object.keys(JSON.parse(readFileSync(realFile('gltf/expected.json'))))) {
    await expectExactCull(realFile(`gltf/${path}`));
    await cull(realFile(`gltf/${path}`), all);
  }
});

test('a VRM stays a VRM, and lets go only of meshes that are gone', async () => {
  const vrm = {
    VRM: { meta: { title: 'Column' }, blendShapeMaster: { blendShapeGroups: [{ binds: [{ mesh: 0, index: 0 }] }] } },
    VRMC_vrm: {
      humanoid: { humanBones: { hips: { node: 1 } } },
      expressions: { preset: { aa: { morphTargetBinds: [{ node: 2, index: 0 }] } } },
    },
  };
  const dress = (json) => Object.assign(json, { extensions: vrm, extensionsUsed: Object.keys(vrm) });
  writeFileSync(at('figure.vrm'), patched(Buffer.from(await io.writeBinary(figure())), dress));
  const exported = () => jsonOf(readFileSync(at('out.glb'))).extensions;

  await cull(at('figure.vrm'), everyThird);
  expect(exported()).toEqual(vrm);
  await cull(at('figure.vrm'), all);
  expect(exported()).toEqual({
    VRM: { ...vrm.VRM, blendShapeMaster: { blendShapeGroups: [{ binds: [] }] } },
    VRMC_vrm: { ...vrm.VRMC_vrm, expressions: { preset: { aa: {} } } },
  });
});
