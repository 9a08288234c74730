// The images that the renderer draws.
import { EXTMeshGPUInstancing, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { expect } from '@playwright/test';
import { settled, test } from '../support/docs.js';
import { figure } from '../support/models.js';
import { blue, green, red, screenshot, solid } from '../support/pixels.js';
import { GREEN, quartered, RED, squares, WHITE } from '../support/squares.js';

test('a texture lies the right way up, and its alpha cuts a hole', async ({ show }) => {
  const { viewer, events } = await show(quartered());
  expect(events).toEqual(expect.arrayContaining(['Downloading', 'load']));
  const [r, g, b, all] = [red, green, blue, solid].map((await screenshot(viewer)).find);
  expect([r.x < g.x, r.y < b.y]).toEqual([true, true]);
  expect((r.count + g.count + b.count) / all.count).toBeGreaterThan(0.95);
});

test('vertex colours, blending, instances and sRGB output', async ({ show }) => {
  const { document, square, accessor } = squares();
  const coloured = square(WHITE);
  coloured.primitive.setAttribute('COLOR_0', accessor(Array(6).fill(GREEN)));
  const copies = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  const offsets = accessor([0, 1.1].map((y) => [0, y, 0]));
  coloured.node.setExtension('EXT_mesh_gpu_instancing', copies.setAttribute('TRANSLATION', offsets));
  square([1, 0, 0, 0.6], -1.1).material.setAlphaMode('BLEND');
  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  square([0.256, 0.256, 0.256, 1], 1.1).material.setExtension('KHR_materials_unlit', unlit);

  const { find } = await screenshot((await show(document)).viewer);
  // The tone curve takes 0.04 from 0.256, and sRGB writes what is left as 128.
  const grey = find((r, g, b, a) => a === 255 && [r, g, b].every((part) => Math.abs(part - 128) <= 1));
  const veiled = find((r, g, _, a) => r > 2 * g && Math.abs(a - 153) <= 1);
  expect(Math.min(grey.count, veiled.count)).toBeGreaterThan(1500);
  expect(find(green).count / grey.count).toBeCloseTo(2, 0);
});

test('the sun casts a shadow, and edges are smoothed', async ({ show }) => {
  const { document, square } = squares();
  square(RED);
  const { find } = await screenshot((await show(document)).viewer);
  expect(find((r, g, b, a) => r + g + b < 60 && a > 60 && a < 110).count).toBeGreaterThan(300);
  expect(find((r, g, _, a) => r > 2 * g && a > 110 && a < 230).count).toBeGreaterThan(50);
});

test('viewers share one context, and draw nothing while idle', async ({ show, page }) => {
  const viewers = [(await show(figure())).viewer, (await show(quartered())).viewer];
  for (const viewer of viewers) await settled(viewer);
  expect((await screenshot(viewers[0])).find(green).count).toBeGreaterThan(200);
  const drawsOverFrames = () =>
    page.evaluate(async () => {
      const before = draws;
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return draws - before;
    });
  expect([await drawsOverFrames(), await page.evaluate('contexts.length')]).toEqual([0, 1]);

  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await show(figure());
  expect(await drawsOverFrames()).toBeGreaterThan(0);
});
