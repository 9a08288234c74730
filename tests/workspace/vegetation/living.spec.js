// Grass, weather, bones, GPU-placed leaves and the path tracer, judged by the pixels that they draw.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { build } from 'esbuild';
import { serveFolder } from '../../support/site.js';

const test = base.extend({
  site: [
    async ({ browserName: _ }, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'cullery-lawn-'));
      for (const name of ['vegetation.wasm', 'vegetation-jobs.wasm', 'files.wasm'])
        cpSync(join('pkg', name), join(folder, name));
      writeFileSync(join(folder, 'index.html'), '<!doctype html>');
      await build({ entryPoints: ['tests/support/lawn.js'], bundle: true, format: 'esm', outdir: folder });
      const server = await serveFolder(folder);
      await use(server.url);
      server.close();
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],

  /** Runs a function in the page, on what lawn.js exports and on these species. */
  onLawn: async ({ page, site }, use) => {
    await page.goto(site);
    await use((work) =>
      page.evaluate(`import('./lawn.js').then((lawn) => (${work})({ ...lawn, ...${JSON.stringify(SPECIES)} }))`),
    );
  },
});

const SPECIES = {
  reeds: { name: 'Reed', form: 'reed', spacing: 1.5, rules: {} },
  /** Bushes that shade the western half as a wood would. */
  wood: {
    name: 'Wood',
    form: 'bush',
    spacing: 3,
    density: 1,
    canopyRadius: 4,
    canopyOpacity: 1,
    sway: 0,
    variants: 1,
    rules: { height: { max: -0.02 } },
  },
};

test("a gust's crest travels downwind at the wind's speed, and rain darkens less under crowns", async ({ onLawn }) => {
  const { shifts, kept } = await onLawn(async ({ Lawn, planted, wood }) => {
    const lawn = new Lawn(
      await planted({ height: (x) => x / 100, species: [wood], grass: { density: 20, drawDistance: 80 } }),
    );
    lawn.set('weather', { windSpeed: 10, gusts: 1, leaves: 0, hour: 12 }).look([0, 0], 20, 'above');
    // What the wind adds to each column, which sets the ground's own pattern aside.
    const columns = (pixels) =>
      Array.from({ length: 48 }, (_, column) => lawn.brightness(pixels, [column / 48, 0.4, (column + 1) / 48, 0.6]));
    const open = new Lawn(await planted({ grass: { density: 20, drawDistance: 80 } })).look([0, 0], 20, 'above');
    const calm = columns(open.set('weather', { windSpeed: 0, gusts: 1, leaves: 0, hour: 12 }).frame());
    const crest = () => {
      const gains = columns(open.frame()).map((light, column) => Math.max(light / calm[column] - 1.05, 0) ** 2);
      // The gusts are 25 m apart, and the image is 26.7 m wide.
      const phases = gains.map((gain, column) =>
        [Math.cos, Math.sin].map((wave) => gain * wave((column / 48) * (26.7 / 25) * 2 * Math.PI)),
      );
      return (
        (Math.atan2(...[1, 0].map((part) => phases.reduce((sum, phase) => sum + phase[part], 0))) / (2 * Math.PI)) * 25
      );
    };
    const shifts = [270, 90].map((windFrom) => {
      open.set('weather', { windSpeed: 10, windFrom });
      const before = crest();
      open.run(0.5);
      return ((crest() - before + 37.5) % 25) - 12.5;
    });

    // Two rains with the same sky, so that only the wetness differs.
    lawn.set('weather', { windSpeed: 0 }).act('setPlantsShown', { shown: false });
    const [drizzle, downpour] = [0.6, 1].map((rain) => lawn.set('weather', { rain }).frame());
    return {
      shifts,
      kept: [
        [0, 0, 0.25, 1],
        [0.75, 0, 1, 1],
      ].map((half) => lawn.brightness(downpour, half) / lawn.brightness(drizzle, half)),
    };
  });
  expect(shifts[0]).toBeGreaterThan(3);
  expect(shifts[0]).toBeLessThan(7);
  expect(shifts[1]).toBeLessThan(-3);
  const [sheltered, open] = kept;
  expect(open).toBeLessThan(0.95);
  expect(sheltered).toBeGreaterThan(open + 0.08);
});

test('grass stays put, obeys the mask, darkens in rain, and each kind of cover shows', { tag: '@slow' }, async ({
  onLawn,
}) => {
  const found = await onLawn(async ({ Lawn, planted }) => {
    const lawn = new Lawn(await planted({ grass: { drawDistance: 20 } }))
      .set('weather', { windSpeed: 0, leaves: 0 })
      .look([0, 0], 4);
    const usual = lawn.frame();
    const covers = {};
    for (const cover of ['undercoat', 'viewFacing', 'groundTint', 'clover', 'flowers']) {
      covers[cover] = lawn.difference(usual, lawn.set('grass', { [cover]: false }).frame());
      lawn.set('grass', { [cover]: true });
    }
    const wet =
      lawn.brightness(lawn.set('weather', { rain: 1 }).frame(), [0, 0, 1, 0.4]) /
      lawn.brightness(usual, [0, 0, 1, 0.4]);
    lawn.set('weather', { rain: 0 });

    // The grass is sown for a camera that is a few metres back, and seen from the first one.
    const sownFrom = (factor) => {
      lawn.editor.act({ type: 'zoom', factor });
      lawn.frame();
      lawn.act('setFrozen', { frozen: true });
      lawn.editor.act({ type: 'turn', x: -70, y: -60 });
      lawn.editor.act({ type: 'zoom', factor: 1 / 2.6 / factor });
      const pixels = lawn.frame();
      lawn.act('setFrozen', { frozen: false }).editor.act({ type: 'zoom', factor: 1 / factor });
      return pixels;
    };
    lawn.set('grass', { viewFacing: false, drawDistance: 48 });
    const near = [0.3, 0.05, 0.7, 0.25];
    const moved = lawn.difference(sownFrom(1.1), sownFrom(1.7), near);
    const grown = lawn.frame();
    const bare = lawn.act('edit', { edit: { type: 'fillMask', value: 0 } }).frame();
    return { covers, wet, moved, mown: lawn.difference(grown, bare, near), blades: lawn.state.counts.blades };
  });
  for (const [cover, changed] of Object.entries(found.covers)) expect(changed, cover).toBeGreaterThan(0.001);
  expect(found.wet).toBeLessThan(0.7);
  // The frozen camera's outline crosses a row or two.
  expect(found.moved).toBeLessThan(0.06);
  expect(found.mown).toBeGreaterThan(0.3);
  expect(found.blades).toBe(0);
});

test('two bodies lay the grass down, and it recovers by its half-life', async ({ onLawn }) => {
  const { both, left } = await onLawn(async ({ Lawn, planted }) => {
    const lawn = new Lawn(await planted({ grass: { drawDistance: 24, trampleRecovery: 2 } })).set('weather', {
      windSpeed: 0,
      leaves: 0,
    });
    const upright = lawn.look([0, 0], 5, 'above').frame();
    for (const at of [
      [-2, 0],
      [0, 0],
    ])
      lawn.act('ask', { at }).act('addNpc');
    lawn.act('ask', {}).run(0.6).act('removeNpcs');
    const flat = lawn.frame();
    const both = [
      [0, 0, 0.35, 1],
      [0.35, 0, 1, 1],
    ].map((half) => lawn.difference(upright, flat, half));
    return {
      both,
      left: [flat, lawn.run(8).frame(), lawn.run(8).frame()].map((pixels) => lawn.difference(upright, pixels)),
    };
  });
  expect(Math.min(...both)).toBeGreaterThan(0.02);
  expect(left[1]).toBeLessThan(left[0] * 0.8);
  expect(left[1]).toBeGreaterThan(0);
  expect(left[2]).toBe(0);
});

test('two views that share a renderer are both traced to the end', async ({ onLawn }) => {
  const samples = await onLawn(async ({ Lawn, planted }) => {
    const project = await planted({ side: 8, grass: { density: 0 } });
    const canvas = new OffscreenCanvas(32, 32);
    const lawns = [new Lawn(project, [32, 32], canvas), new Lawn(project, [32, 32], canvas)];
    lawns[1].renderer = lawns[0].renderer;
    for (const lawn of lawns) lawn.set('renderSettings', { samples: 2 }).act('setRendering', { rendering: 'traced' });
    do {
      for (const lawn of lawns) lawn.frame(0.2);
      await new Promise((next) => setTimeout(next));
    } while (lawns.some(({ isUnfinished }) => isUnfinished));
    return lawns.map(({ state }) => state.samplesTaken);
  });
  expect(samples).toEqual([2, 2]);
});

test('leaves that the GPU places reach culling, motion vectors and the path tracer only once they are marked', async ({
  onLawn,
}) => {
  const found = await onLawn(async ({ Lawn, planted, wood }) => {
    const lawn = new Lawn(await planted({ height: () => -1, species: [wood], grass: { density: 0 } }), [128, 96]);
    lawn
      .set('weather', { leaves: 0, windSpeed: 12 })
      .set('renderSettings', { samples: 1 })
      .act('setShading', { shading: 'depth' })
      .look([0, 0], 12);
    const compare = (name, ...pictures) => found[name].push(lawn.difference(...pictures));
    const found = { culling: [], motion: [], tracer: [] };
    for (const [name, rendering] of [
      ['culling', 'raster'],
      ['tracer', 'traced'],
    ]) {
      const none = await lawn.act('setRendering', { rendering }).set('weather', { leaves: 0 }).screenshot();
      compare(
        name,
        none,
        await lawn.set('renderSettings', { marksLeaves: false }).set('weather', { leaves: 8000 }).screenshot(),
      );
      compare(name, none, await lawn.set('renderSettings', { marksLeaves: true }).screenshot());
    }
    const still = await lawn.act('setShading', { shading: 'motion' }).screenshot();
    for (const marksLeaves of [false, true])
      compare('motion', still, lawn.set('renderSettings', { marksLeaves }).act('step').frame());
    return found;
  });
  for (const [name, [without, marked]] of Object.entries(found)) {
    expect(without, name).toBe(0);
    expect(marked, name).toBeGreaterThan(0.004);
  }
});

test('bones sway each stem, motion vectors follow, and they steady the grass', { tag: '@slow' }, async ({ onLawn }) => {
  const found = await onLawn(async ({ Lawn, planted, reeds }) => {
    const lawn = new Lawn(await planted({ side: 16, species: [reeds], grass: { density: 0 } })).set('weather', {
      leaves: 0,
      windSpeed: 0,
    });
    const upright = lawn.look([0, 0], 6).act('setShading', { shading: 'depth' }).frame();
    const bent = lawn.difference(upright, lawn.set('weather', { windSpeed: 15 }).frame());
    const still = lawn.act('setShading', { shading: 'motion' }).frame();
    const swaying = lawn.difference(still, lawn.act('step').frame());
    lawn.set('weather', { windSpeed: 0 }).editor.act({ type: 'turn', x: 3, y: 0 });
    const turned = lawn.frame();
    const sky = lawn.mean((at) => turned[at] - turned[at + 2], [0, 0.9, 1, 1]);

    lawn
      .act('setShading', { shading: 'colour' })
      .set('grass', { density: 130, drawDistance: 20 })
      .set('weather', { windSpeed: 3 });
    lawn.editor.act({ type: 'setPlaying', playing: true });
    const flicker = [false, true].map((taa) => {
      lawn.set('renderSettings', { taa });
      const [before, after] = Array.from({ length: 12 }, () => lawn.frame(1 / 60)).slice(-2);
      return lawn.mean((at) => Math.abs(before[at + 1] - after[at + 1]), [0, 0, 1, 0.5]);
    });
    return { bent, swaying, sky, flicker };
  });
  expect(found.bent).toBeGreaterThan(0.05);
  expect(found.swaying).toBeGreaterThan(0.02);
  // A drag to the right turns the view to the right, and so the sky goes left.
  expect(found.sky).toBeLessThan(-20);
  expect(found.flicker[1]).toBeLessThan(found.flicker[0] * 0.75);
});

test('the path tracer meets what is rasterised, passes a white furnace, and starts again on a change', async ({
  onLawn,
}) => {
  const found = await onLawn(async ({ Lawn, planted, reeds, wood }) => {
    const grove = { ...wood, name: 'Grove', spacing: 6, sway: 0.4, rules: {} };
    const lawn = new Lawn(
      await planted({
        side: 24,
        height: (x, z) => Math.sin(x / 3) - z / 8,
        species: [grove, { ...reeds, spacing: 3 }],
        grass: { density: 30, drawDistance: 16 },
      }),
      [128, 96],
    );
    lawn.set('weather', { windSpeed: 14 }).look([0, 0], 7).act('addNpc').run(1.5).set('renderSettings', { samples: 1 });
    const both = async () => [
      await lawn.act('setRendering', { rendering: 'raster' }).screenshot(),
      await lawn.act('setRendering', { rendering: 'traced' }).screenshot(),
    ];

    // The raster depth is the mean of four samples, so a pixel on an edge is compared with those around it.
    lawn.act('setShading', { shading: 'depth' });
    const [raster, traced] = await both();
    const astray = (raster) =>
      lawn.mean(
        (at) => {
          const around = [-1, 0, 1].flatMap((row) =>
            [-1, 0, 1].map((column) => traced[at + 4 * (row * lawn.width + column)]),
          );
          return Number(raster[at] < Math.min(...around) - 1 || raster[at] > Math.max(...around) + 1);
        },
        [0.02, 0.02, 0.98, 0.98],
      );
    const later = await lawn.act('setRendering', { rendering: 'raster' }).run(1).screenshot();

    lawn.act('setShading', { shading: 'colour' }).set('renderSettings', { samples: 4 });
    const light = (await both()).map((pixels) => lawn.brightness(pixels, [0, 0, 1, 0.5]));
    const samples = [lawn.state.samplesTaken];
    lawn.editor.act({ type: 'turn', x: 1, y: 0 });
    lawn.frame();
    samples.push(lawn.state.samplesTaken);

    lawn.act('setShading', { shading: 'furnace' });
    const lost = [];
    for (const bounces of [1, 200]) {
      const pixels = await lawn.set('renderSettings', { samples: 1, bounces }).screenshot();
      const white = pixels.reduce((most, level, at) => (at % 4 === 0 ? Math.max(most, level) : most));
      lost.push(lawn.mean((at) => Number(pixels[at] < white - 1)));
    }
    return { astray: [astray(raster), astray(later)], light, samples, lost };
  });
  expect(found.astray[0]).toBeLessThan(0.02);
  expect(found.astray[1]).toBeGreaterThan(found.astray[0] * 2);
  expect(found.light[1] / found.light[0]).toBeGreaterThan(0.7);
  expect(found.light[1] / found.light[0]).toBeLessThan(1.3);
  expect(found.samples).toEqual([4, 0]);
  expect(found.lost[0]).toBeGreaterThan(0.1);
  expect(found.lost[1]).toBeLessThan(0.002);
});

test('without float targets it still draws, and says what it lacks', async ({ page, onLawn }) => {
  await page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension, getSupportedExtensions } = prototype;
    const isFloat = (name) => /color_buffer|float_blend/.test(name);
    prototype.getExtension = function (name) {
      return isFloat(name) ? null : getExtension.call(this, name);
    };
    prototype.getSupportedExtensions = function () {
      return getSupportedExtensions.call(this).filter((name) => !isFloat(name));
    };
  });
  const found = await onLawn(async ({ Lawn, planted }) => {
    const lawn = new Lawn(await planted({ grass: { drawDistance: 10 } })).look([0, 0], 4);
    const pixels = await lawn.act('setRendering', { rendering: 'traced' }).screenshot();
    return {
      green: lawn.mean((at) => pixels[at + 1] - pixels[at + 2], [0, 0, 1, 0.4]),
      lacks: lawn.state.lacksFloatTargets,
    };
  });
  expect(found.green).toBeGreaterThan(20);
  expect(found.lacks).toBe(true);
});
