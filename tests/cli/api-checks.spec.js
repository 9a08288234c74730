// The API refuses what it would otherwise ignore or misread.
import { expect, test } from '@playwright/test';
import { HALL, written } from '../support/builds.js';
import { grid } from '../support/levels.js';
import { figure, saved } from '../support/models.js';
import { asc } from '../support/terrains.js';

const api = await import('../../pkg/api.node.js');
const CAMERA = { eye: [3, 1.6, 3], target: [6, 1, 3] };
const BARREL = { role: 'furniture', centre: [0, 0, 0], radius: 1 };

async function files() {
  const at = written({ ...HALL, 'field.asc': asc(17, 17) }, test.info().outputPath());
  return {
    model: await saved(figure(), at('figure.glb')),
    level: await saved(grid(2, 1, 2), at('level.glb')),
    build: at('hall.schem'),
    terrain: at('field.asc'),
  };
}

test('an option that is misspelt or out of range is an error that names it', async () => {
  const { model, level, build, terrain } = await files();
  for (const [call, words] of [
    [() => api.maskCharacter(model, { garmets: [] }), 'no options.garmets. Did you mean “garments”?'],
    [() => api.maskCharacter(model, { layers: { Coat: 1.5 } }), 'options.layers.Coat must be a whole number'],
    [() => api.maskCharacter(model, { method: 'pose' }), 'options.method must be one of poses, probes'],
    [() => api.maskCharacter(new Uint8Array(4)), 'new File([bytes]'],
    [() => api.openLevel(level, { cel: 'A' }), 'Did you mean “cell”?'],
    [() => api.openBuild(build, { items: 'Nexo' }), 'options.items must be a list'],
    [() => api.plantTerrain(terrain, { size: Number.NaN }), 'options.size must be a number over 0, and cannot be NaN'],
    [() => api.plantTerrain(terrain, { size: -5 }), 'options.size'],
    [() => api.plantTerrain(terrain, { heightrange: [0, 1] }), 'Did you mean “heightRange”?'],
    [() => api.simplify(model, { ratios: [0.5, -1] }), 'options.ratios[1]'],
    [() => api.simplify(model, { errorLimit: Number.NaN }), 'options.errorLimit'],
    [() => api.createDetail([{ ...BARREL, radius: -1 }]), 'objects[0].radius'],
    [() => api.createDetail([{ ...BARREL, centre: [0, Number.NaN, 0] }]), 'objects[0].centre[1]'],
    [() => api.createDetail([{ ...BARREL, gruop: 0 }]), 'Did you mean “group”?'],
    [() => api.createDetail([], { policy: { weights: { seige: 1 } } }), 'policy.weights.seige. Did you mean “siege”?'],
    [() => api.createDetail([], { policy: { ladders: { item: { blok: 1 } } } }), 'policy.ladders.item.blok'],
  ]) {
    await expect(call()).rejects.toThrow(words);
  }
});

test("what a frame passes is checked too, and a game's own fields on its objects are not", async () => {
  const { level, terrain } = await files();
  const detail = await api.createDetail([{ ...BARREL, name: 'Barrel', tank: true }], {
    policy: { weights: { siege: 1 } },
  });
  expect(detail.update(CAMERA, { client: { geometry: 1 }, areas: [{ conflict: 'war' }] })).toHaveLength(1);
  expect(() => detail.update(CAMERA, { client: { framerate: 30 } })).toThrow('Did you mean “frameRate”?');
  expect(() => detail.update(CAMERA, { ground: Number.NaN })).toThrow('circumstances.ground');
  expect(() => detail.observe({ interval: -16 })).toThrow('timing.interval');
  const rooms = await api.openLevel(level);
  expect(() => rooms.drawn({ ...CAMERA, fieldOfView: 90 })).toThrow('no camera.fieldOfView');
  expect(() => rooms.drawn({ ...CAMERA, aspect: Number.POSITIVE_INFINITY })).toThrow('camera.aspect');
  const [species] = (await api.plantTerrain(terrain)).species;
  expect(() => species.levels(CAMERA, { radius: 1, distances: [10, -1] })).toThrow('reach.distances[1]');
});

test('a call after close throws a plain error, however often, and leaves the others working', async () => {
  const { level, build, terrain } = await files();
  const other = await api.openLevel(level);
  const drawn = other.drawn(CAMERA);
  for (const [opened, call] of [
    [await api.openLevel(level), (level) => level.drawn(CAMERA)],
    [await api.openLevel(level), (level) => level.problems],
    [await api.openBuild(build), (build) => build.verdicts([1, 2, 1])],
    [await api.plantTerrain(terrain), ({ species }) => species[0].levels(CAMERA, { radius: 1, distances: [9] })],
    [await api.createDetail([BARREL]), (detail) => detail.update(CAMERA)],
  ]) {
    opened.close();
    opened.close();
    const errors = new Set();
    for (let tries = 0; tries < 20_000; tries++) {
      try {
        call(opened);
      } catch (error) {
        errors.add(String(error));
      }
    }
    expect([...errors]).toEqual([expect.stringMatching(/^Error: This \w+ is closed\.$/)]);
  }
  expect(other.drawn(CAMERA)).toEqual(drawn);
});
