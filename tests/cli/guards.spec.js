import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson, serveStudio } from '../support/command.js';
import { jsonOf, patched } from '../support/gltf.js';
import { figure, saved } from '../support/models.js';
import { asc } from '../support/terrains.js';

const at = (name) => test.info().outputPath(name);

test('serve gives only what is in its own folder', async () => {
  const { url, close } = await serveStudio();
  // Unlike fetch, this sends a path as it is.
  const status = (path) => new Promise((done) => get(url, { path }, (response) => done(response.resume().statusCode)));
  const outside = ['/../', '/%2e%2e/', '/..%2f', '/manual/../../', '/..\\', `/${process.cwd()}/`, '/../pkg/../'];
  const statuses = await Promise.all(['/element.js', ...outside.map((way) => `${way}package.json`)].map(status));
  close();
  expect(statuses).toEqual([200, ...outside.map(() => 404)]);
});

test('an output that cannot be written leaves nothing behind, and one that fails leaves the old one', async () => {
  const model = await saved(figure(), at('figure.glb'));
  mkdirSync(at('out/taken.glb'), { recursive: true });
  writeFileSync(at('out/old.glb'), 'old');
  expect(cullery('lod', model, '-o', at('out/taken.glb')).stderr).toContain('taken.glb cannot be written');
  expect(cullery('mask', model, '-o', at('out/old.glb'), '--body', 'Nobody').status).toBe(2);
  const beside = ['--method', 'probes', '--save-masks', at('nowhere/masks.json')];
  expect(cullery('mask', model, '-o', at('out/old.glb'), ...beside).stderr).toContain('masks.json cannot be written');
  expect([readdirSync(at('out')).sort(), readFileSync(at('out/old.glb'), 'utf8')]).toEqual([
    ['old.glb', 'taken.glb'],
    'old',
  ]);
});

test('no output lands on another, on an input or on a side file', async () => {
  const model = await saved(figure(), at('figure.gltf'));
  const mask = (...flags) => ['mask', model, '--method', 'probes', '-o', at('out.glb'), ...flags];
  culleryJson(...mask('--save-masks', at('masks.json'), '--textures', at('pngs')));
  symlinkSync(at(''), at('link'), 'junction');
  writeFileSync(at('field.asc'), asc(17, 17));
  const contents = () =>
    ['figure.bin', 'wool.png', 'out.glb', 'masks.json', 'field.asc'].map((name) => readFileSync(at(name), 'hex'));
  const before = [readdirSync(at('')), contents()];
  for (const [args, words] of [
    [mask('--save-masks', at('out.glb')), 'Two outputs'],
    [mask('--picture', at('new.png'), '--save-masks', at('link/new.png')), 'Two outputs'],
    [mask('--save-masks', at('link/figure.bin'), '--textures', at('fresh')), 'is one of the inputs'],
    [mask('--masks', at('masks.json'), '--save-masks', at('masks.json')), 'is one of the inputs'],
    [mask('--masks', at('pngs'), '--textures', at('pngs')), 'is one of the inputs'],
    [mask('--textures', at('fresh'), '--save-masks', at('nowhere/masks.json')), 'cannot be written'],
    [['plant', at('field.asc'), '--models', model, '-o', at('wool.png')], 'is one of the inputs'],
  ]) {
    expect(cullery(...args), args.join(' ')).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
    expect([readdirSync(at('')), contents()]).toEqual(before);
  }
});

test('an export keeps the path of a texture that is missing', async () => {
  const model = await saved(figure(), at('figure.gltf'));
  writeFileSync(
    model,
    patched(readFileSync(model), (json) => Object.assign(json.images[0], { uri: 'Textures/color map.png' })),
  );
  for (const command of [['mask', '--method', 'probes'], ['lod']]) {
    culleryJson(...command, model, '-o', at('out.glb'));
    expect(decodeURI(jsonOf(readFileSync(at('out.glb'))).images[0].uri)).toBe('Textures/color map.png');
  }
});

test('names stay text in a table and a scene, and never become paths', async () => {
  const names = ['=cmd|" /C calc"!A0', '../../up"]\n[node name="x'];
  writeFileSync(at('field.asc'), asc(17, 17));
  writeFileSync(
    at('biome.json'),
    JSON.stringify({ version: 1, species: names.map((name) => ({ name, form: 'rock' })) }),
  );
  const plant = (output, ...flags) => {
    culleryJson('plant', at('field.asc'), '-o', at(output), '--biome', at('biome.json'), ...flags);
    return readFileSync(at(output), 'utf8');
  };
  expect(plant('out.csv')).toMatch(/^"'=cmd/m);
  expect(plant('out.csv')).not.toMatch(/^"?=/m);
  const scenes = plant('out.tscn', '--colliders') + plant('out.tscn', '--mesh-path', 'res://plants/{model}.res');
  const heads = scenes.match(/^\[(node|ext_resource).*/gm);
  expect(
    heads.filter(
      (line) => !/^\[(node name="[\w -]+" type|ext_resource type="Mesh" path="res:\/\/plants\/[\w-]+\.res")/.test(line),
    ),
  ).toEqual([]);

  const model = figure();
  for (const node of model.getRoot().listNodes()) node.setName(`../${node.getName()}`);
  culleryJson(
    'mask',
    await saved(model, at('figure.glb')),
    '-o',
    at('out.glb'),
    '--method',
    'probes',
    '--textures',
    at('masks'),
  );
  expect([readdirSync(at('masks')).length > 0, readdirSync(at('')).filter((name) => name.endsWith('.png'))]).toEqual([
    true,
    [],
  ]);
});
