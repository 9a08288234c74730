// The bundles for Unity and Unreal, read by each engine's conventions, and what users download for their engines.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { cullery, culleryJson } from '../support/command.js';
import { jsonOf } from '../support/gltf.js';
import { asc } from '../support/terrains.js';

const at = (name) => test.info().outputPath(name);
const rowsOf = (text) =>
  text
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split(',').map(Number).filter(Number.isFinite));

function plant(name, ...flags) {
  const species = [{ name: 'Pine', form: 'conifer', spacing: 6, baseRadius: 0, rules: {} }];
  writeFileSync(at('biome.json'), JSON.stringify({ species }));
  writeFileSync(
    at('slope.asc'),
    asc(61, 41, (x, z) => 20 + 0.4 * x + 0.1 * z),
  );
  return ['plant', at('slope.asc'), '--biome', at('biome.json'), '-o', at(name), '--origin', 'corner', ...flags];
}

function openBundle(engine) {
  culleryJson(...plant('plants.csv'));
  culleryJson(...plant('bundle.zip', '--as', `${engine}-bundle`));
  const files = unzipSync(readFileSync(at('bundle.zip')));
  const manifest = JSON.parse(strFromU8(files['planting.json']));
  const samples = new Uint16Array(files['terrain.r16'].slice().buffer);
  const nodes = jsonOf(Buffer.from(files['models.glb'])).nodes.map(({ name }) => name);
  expect(samples).toHaveLength(manifest.samples ** 2);
  expect(nodes).toEqual(expect.arrayContaining(manifest.models.map(({ name }) => `${name}_LOD0`)));
  return {
    manifest,
    rows: rowsOf(strFromU8(files['plants.csv'])),
    inGltf: rowsOf(readFileSync(at('plants.csv'), 'utf8')),
    sampleAt: (column, row) => samples[Math.round(row) * manifest.samples + Math.round(column)],
  };
}

const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));

test('in Unity, the trees stand on the terrain where glTFast puts the plants of a GLB', () => {
  const { manifest, rows, inGltf, sampleAt } = openBundle('unity');
  const { position, size, samples } = manifest;
  expect([samples, rows.length]).toEqual([65, inGltf.length]);
  for (const [index, [x, y, z, yaw]] of inGltf.entries()) {
    const [u, height, v, rotation] = rows[index];
    expect([u, height, v].map((share, axis) => position[axis] + share * size[axis])).toEqual(near([-x, y, z], 2));
    expect(Math.sin(rotation)).toBeCloseTo(Math.sin((-yaw * Math.PI) / 180), 3);
    expect(position[1] + (sampleAt(u * (samples - 1), v * (samples - 1)) / 65535) * size[1]).toBeCloseTo(y, 0);
  }
});

test('in Unreal, the plants stand on the landscape', () => {
  const { manifest, rows, inGltf, sampleAt } = openBundle('unreal');
  const { location, scale, samples } = manifest;
  expect([samples, rows.length]).toEqual([127, inGltf.length]);
  for (const [index, [x, y, z]] of rows.entries()) {
    const sample = sampleAt((x - location[0]) / scale[0], (y - location[1]) / scale[1]);
    expect([x / 100, z / 100, y / 100]).toEqual(near(inGltf[index].slice(0, 3), 2));
    expect((location[2] + ((sample - 32768) / 128) * scale[2]) / 100).toBeCloseTo(z / 100, 0);
  }
});

test('a size that the engine does not take is refused, as are colliders outside a Godot scene', () => {
  const refusal = (...args) => cullery(...plant(...args)).stderr;
  expect(refusal('bundle.zip', '--as', 'unity-bundle', '--resample', '505')).toMatch(/cannot have 505 samples.*513/);
  expect(refusal('plants.csv', '--colliders')).toMatch(/--colliders needs a \.tscn/);
});

test('the add-on unzips into a Godot project, and every file of the Unity package has its .meta', () => {
  expect(Object.keys(unzipSync(readFileSync('pkg/cullery-godot.zip')))).toContain('addons/cullery/plugin.cfg');
  const files = unzipSync(readFileSync('pkg/cullery-unity.zip'));
  const { name } = JSON.parse(readFileSync('pkg/unity/package.json', 'utf8'));
  const assets = [`${name}/Editor`, ...Object.keys(files).filter((path) => !path.endsWith('.meta'))];
  const guids = assets.map((path) => /^guid: ([0-9a-f]{32})$/m.exec(strFromU8(files[`${path}.meta`]))[1]);
  expect([assets.includes(`${name}/package.json`), new Set(guids).size]).toEqual([true, assets.length]);
});
