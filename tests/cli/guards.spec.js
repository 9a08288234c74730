import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson, serveStudio } from '../support/command.js';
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

test('names stay text in a table and a scene, and never become paths', async () => {
  const names = ['=cmd|" /C calc"!A0', '../../up"]\n[node name="x'];
  writeFileSync(at('field.asc'), asc(17, 17));
  writeFileSync(
    at('biome.json'),
    JSON.stringify({ version: 1, species: names.map((name) => ({ name, form: 'rock' })) }),
  );
  const plant = (output) => {
    culleryJson('plant', at('field.asc'), '-o', at(output), '--biome', at('biome.json'));
    return readFileSync(at(output), 'utf8');
  };
  expect(plant('out.csv')).toMatch(/^"'=cmd/m);
  expect(plant('out.csv')).not.toMatch(/^"?=/m);
  const heads = plant('out.tscn').match(/^\[(node|ext_resource).*/gm);
  expect(
    heads.filter(
      (line) => !/^\[(node name="[\w-]+" type|ext_resource type="Mesh" path="res:\/\/plants\/[\w-]+\.res")/.test(line),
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
