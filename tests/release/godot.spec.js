// Frames that Godot 4 draws of the exports. The pictures stay in each test's project, to be looked at.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { cullery, culleryJson } from '../support/command.js';
import { GodotProject, hasGodot } from '../support/godot.js';
import { grid, SIDE } from '../support/levels.js';
import { figure, saved } from '../support/models.js';
import { arm, paintedBall } from '../support/props.js';
import { asc } from '../support/terrains.js';
import { walkAcross } from '../support/walks.js';

test.skip(!hasGodot(4), 'Godot 4 is not installed.');

const at = (name) => test.info().outputPath(name);
const draw = (project, input) => project.probe('frames', input, { draws: true });
const pixelsOf = (name) =>
  new Uint32Array(new Uint8Array(PNG.sync.read(readFileSync(at(`project/${name}.png`))).data).buffer);

function differingPixels(first, second) {
  const other = pixelsOf(second);
  return pixelsOf(first).filter((pixel, index) => pixel !== other[index]).length;
}

test('room culling draws fewer objects and the same picture', async () => {
  cullery('rooms', await saved(grid(4, 4, 6), at('source.glb')), '-o', at('keep.glb'));
  const project = new GodotProject(at('project'), [at('keep.glb')]);
  // Nearer to a bound's side than this, the camera is inside a wall.
  const isClear = ({ eye }) => [0, 2].every((axis) => Math.abs((eye[axis] % SIDE) - SIDE / 2) < SIDE / 2 - 0.3);
  const walk = walkAcross(4 * SIDE, 200).filter((view, step) => step % 5 === 3 && isClear(view));
  const views = [true, false].flatMap((mbc) =>
    walk.map((view, step) => ({ ...view, name: `${mbc}-${step}`, set: [['CulleryLevel', 'room_culling', mbc]] })),
  );
  const debug = {
    ...walk[1],
    name: 'debug',
    set: ['room_culling', 'debug_view'].map((key) => ['CulleryLevel', key, true]),
  };
  const counts = draw(project, { file: 'keep.glb', paints: true, views: [...views, debug] });
  const total = (from) => counts.slice(from, from + walk.length).reduce((sum, { objects }) => sum + objects, 0);
  expect(total(0)).toBeLessThan(total(walk.length) / 2);
  expect(walk.map((_, step) => differingPixels(`true-${step}`, `false-${step}`))).toEqual(walk.map(() => 0));
  expect(differingPixels('debug', 'true-1')).toBeGreaterThan(1000);
});

test('a mesh that is culled still casts its shadow', async () => {
  cullery('rooms', await saved(grid(2, 1, 1), at('source.glb')), '-o', at('pair.glb'));
  const culled = new GodotProject(at('project'), [at('pair.glb')]).probe(
    'shadow',
    { file: 'pair.glb' },
    { draws: true },
  );
  expect(culled).toMatchObject({ culled: true, unculled: false });
  expect(differingPixels('culled', 'unculled')).toBe(0);
  expect(differingPixels('culled', 'bare')).toBeGreaterThan(2000);
});

test('exactly one LOD is drawn at any distance, of a skinned mesh too', async () => {
  const models = { ball: paintedBall(), arm: arm('skin') };
  const reports = {};
  for (const [name, model] of Object.entries(models)) {
    const { meshes } = culleryJson('lod', await saved(model, at('in.glb')), '-o', at(`${name}.glb`), '--impostors');
    reports[name] = meshes[0];
  }
  const project = new GodotProject(at('project'), [at('ball.glb'), at('arm.glb')]);
  for (const [name, { triangles }] of Object.entries(reports)) {
    const views = Array.from({ length: 60 }, (_, step) => ({ eye: [0, 0.3, 0.6 * 1.13 ** step], target: [0, 0.3, 0] }));
    const counts = draw(project, { file: `${name}.glb`, views: views.with(12, { ...views[12], name }) });
    expect([...new Set(counts.map((each) => each.triangles))]).toEqual(triangles);
  }
});

test('a garment comes off by its checkbox', async () => {
  culleryJson('mask', await saved(figure(), at('figure.glb')), '-o', at('swap.glb'), '--swappable');
  const views = [true, false].map((isOn) => ({
    eye: [0, 0.8, 2],
    target: [0, 0.8, 0],
    name: `${isOn}`,
    set: [['CulleryWardrobe', 'wear/Coat', isOn]],
  }));
  draw(new GodotProject(at('project'), [at('swap.glb')]), { file: 'swap.glb', views });
  expect(differingPixels('true', 'false')).toBeGreaterThan(2000);
});

test('a planted scene draws its terrain and plants, and fewer triangles from afar', () => {
  writeFileSync(
    at('hills.asc'),
    asc(300, 300, (x, z) => 40 + 12 * Math.sin(x / 40) * Math.cos(z / 55)),
  );
  culleryJson('plant', at('hills.asc'), '-o', at('hills.tscn'));
  const views = [70, 200, 900].map((height) => ({ eye: [0, height, height], target: [0, 40, 0], name: `${height}` }));
  const project = new GodotProject(at('project'), [at('hills.tscn')], { addOn: false });
  const [near, , far] = draw(project, { file: 'hills.tscn', shadows: true, views });
  expect(far.triangles).toBeLessThan(near.triangles / 3);
  const isGreen = (pixel) => ((pixel >> 8) & 255) > Math.max(pixel & 255, (pixel >> 16) & 255) + 10;
  expect(pixelsOf('70').filter(isGreen).length).toBeGreaterThan(20_000);
});
