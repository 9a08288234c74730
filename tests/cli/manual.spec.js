// The manual's commands, programs and files, run as they are printed.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { HALL, region, written } from '../support/builds.js';
import { grid, mergedGrid } from '../support/levels.js';
import { snippets } from '../support/manual.js';
import { figure, figureOf, saved } from '../support/models.js';
import { asc } from '../support/terrains.js';

const test = base.extend({
  /** Runs Node in a folder that has the files which the manual speaks of. */
  node: async ({ browserName: _ }, use, info) => {
    const chair = 'oak_chair:\n  Mechanics: {furniture: {hitbox: {barrier: "0,0,0"}}}\n';
    const at = written(
      {
        'inn.schem': HALL['hall.schem'],
        'inn.csv': snippets('nexo', 'csv')[0],
        'chairs.yml': chair,
        'plugins/Nexo/items/chairs.yml': chair,
        'tables.yml': HALL['Nexo/items/hall.yml'],
        'mechanics.yml': HALL['Nexo/mechanics.yml'],
        'island.r16': Uint16Array.from({ length: 65 * 65 }, (_, index) => 20_000 + 3000 * Math.sin((index % 65) / 9)),
        'dem.asc': asc(33, 33),
        'heath.json': snippets('vegetation', 'json')[0],
        'policy.json': snippets('scenes', 'json')[0],
        'world/region/r.0.0.mca': region(),
        'package.json': '{}',
      },
      info.outputPath(),
    );
    const hero = figure();
    hero
      .getRoot()
      .listNodes()
      .find((node) => node.getName() === 'Body')
      .setName('Skin');
    const models = {
      'hero.glb': hero,
      'avatar.vrm': figureOf('Body'),
      'coat.glb': figureOf('Coat'),
      'keep.glb': grid(2, 1, 3),
      'plain.glb': mergedGrid(2, 1),
      'pine.glb': grid(1, 1, 1),
      'tower.glb': figureOf('Body'),
    };
    for (const [name, model] of Object.entries(models)) await saved(model, at(name));
    mkdirSync(at('node_modules'));
    symlinkSync(resolve('.'), at('node_modules/cullery'), 'junction');
    await use((...args) =>
      spawnSync(process.execPath, args, {
        cwd: info.outputPath(),
        env: { ...process.env, FORCE_COLOR: '0' },
        encoding: 'utf8',
      }),
    );
  },
});

const CLI = 'node_modules/cullery/pkg/cli.js';
const evaluating = (code) => ['--input-type=module', '--eval', code];

/** `serve` never ends, and every test of the studio runs it. */
const lines = snippets('command', 'sh')
  .flatMap((block) => block.trim().split('\n'))
  .filter((line) => !line.includes(' serve'));
for (const line of lines) {
  test(line, ({ node }) => {
    const { status, stderr } = node(CLI, ...line.replace(/ +#.*/, '').split(/ +/).slice(1));
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
}

const PRINTS = [
  /Node \d hides [1-9]/,
  /r1_0 masonry/,
  /^2 rooms take a view|^Rooms cannot help/,
  /^chair-1 false occluded$/m,
  / [1-9]\d+ [1-9]/,
  /^dropped$/m,
];
for (const [index, program] of snippets('api', 'js').entries()) {
  test(`the program that imports ${program.match(/{ (.*?) }/)[1]}`, ({ node }) => {
    const { stdout, stderr } = node(...evaluating(program));
    expect({ stdout, stderr }).toEqual({ stdout: expect.stringMatching(PRINTS[index]), stderr: '' });
  });
}

test('the program of the run-time library, on a sidecar that is baked as its page says', ({ node }) => {
  node(CLI, ...snippets('runtime', 'sh')[0].trim().split(' ').slice(1));
  const { stdout, stderr } = node(...evaluating(snippets('runtime', 'js run')[0]));
  expect({ stdout, stderr }).toEqual({ stdout: expect.stringMatching(/^r0_0 true\n[1-9]/), stderr: '' });
});

test('the API and the command agree', ({ node }, info) => {
  const ask = (code) =>
    JSON.parse(
      node(...evaluating(`import * as api from 'cullery'; import fs from 'fs'; console.log(JSON.stringify(${code}))`))
        .stdout,
    );
  const command = (line) => JSON.parse(node(CLI, ...line.split(' '), '--json').stdout);
  const bytes = "new File([fs.readFileSync('hero.glb')], 'hero.glb')";
  expect(
    ask(
      `(await api.maskCharacter(${bytes}, { layers: { Coat: 0 } })).meshes.reduce((sum, { hidden }) => sum + hidden.length, 0)`,
    ),
  ).toBe(command('mask hero.glb -o out.glb --layer Coat=0').removed);
  const { room, visibleRooms } = command('rooms keep.glb --eye 2,1.6,3 --target 8,1.6,3').view;
  expect(ask("(await api.openLevel('keep.glb')).rooms({ eye: { x: 2, y: 1.6, z: 3 }, target: [8, 1.6, 3] })")).toEqual({
    room,
    visibleRooms,
  });
  command('plant dem.asc --biome heath.json --seed 5 -o plants.csv');
  const [, , x, , z] = readFileSync(info.outputPath('plants.csv'), 'utf8').match(/\n(Gorse),(.*?),(.*?),(.*?),/);
  const first = ask(
    "[...(await api.plantTerrain('dem.asc', { biome: 'heath.json', seed: 5 })).species[0].plants.slice(0, 3)]",
  );
  expect([first[0], first[2]]).toEqual([x, z].map((part) => expect.closeTo(Number(part), 2)));
});

test("the API takes a policy file's policy, and names what is wrong with its input", ({ node }) => {
  const { stdout, stderr } = node(
    ...evaluating(`import * as api from 'cullery'; import fs from 'fs';
      const [mug, camera] = [[{ role: 'item', centre: [0, 0, -20], radius: 0.1 }], { eye: [0, 0, 0], target: [0, 0, -1] }];
      const guise = async (policy) => api.GUISES[(await api.createDetail(mug, { policy })).update(camera)[0]];
      const { policy } = JSON.parse(fs.readFileSync('policy.json'));
      console.log(await guise(policy), await guise({ ladders: { item: { lods: [null, null, null], block: null, dropped: null } } }));
      for (const wrong of [
        () => api.openLevel('absent.glb'),
        () => api.openLevel(new Uint8Array(4)),
        () => api.simplify('tower.glb', { ratios: [2] }),
        () => api.maskCharacter('hero.glb', { body: ['Nobody'] }),
        async () => (await api.openLevel('keep.glb')).drawn({ ...camera, eye: [0, Number.NaN, 0] }),
      ]) await wrong().then(() => console.log('passed'), ({ message }) => console.log(message));`),
  );
  const expected = [
    /^(dropped|lod2) full$/,
    /absent.glb cannot be read/,
    /such as new File/,
    /ratio/i,
    /No mesh is called “Nobody”/,
    /camera.eye\[1\] must be a number/,
  ];
  expect({ stderr, lines: stdout.trim().split('\n') }).toEqual({
    stderr: '',
    lines: expected.map(expect.stringMatching),
  });
});

test('progress goes to stderr when it is asked for', ({ node }) => {
  const { stdout, stderr } = node(CLI, 'mask', 'hero.glb', '-o', 'out.glb', '--json', '--progress');
  expect(JSON.parse(stdout).removed).toBeGreaterThan(0);
  expect(stderr).toMatch(/^Masking [1-9]0%$/m);
});
