// <cullery-viewer> in a page of its own, and the pictures that it draws.
import { cpSync, writeFileSync } from 'node:fs';
import { EXTMeshGPUInstancing, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { test as base, expect } from '@playwright/test';
import { builder, figure, saved } from '../support/models.js';
import { blue, green, picture, red, solid } from '../support/pixels.js';
import { serveFolder } from '../support/site.js';

/** Runs in the page before anything else, and watches what it does with WebGL. */
function spy() {
  Object.assign(globalThis, { contexts: [], draws: 0 });
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = kind === 'webgl2' && globalThis.noWebGl ? null : getContext.call(this, kind, options);
    if (kind === 'webgl2') contexts.push(context);
    return context;
  };
  const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
    globalThis.draws++;
    drawElementsInstanced.apply(this, args);
  };
}

const test = base.extend({
  /** Adds a viewer for a document or an address. Gives it with the events it fired up to `load` or `error`. */
  show: async ({ page }, use, info) => {
    cpSync('pkg', info.outputPath('pkg'), { recursive: true });
    writeFileSync(info.outputPath('index.html'), '<!doctype html><script type="module" src="pkg/element.js"></script>');
    const site = await serveFolder(info.outputPath());
    await page.addInitScript(spy);
    await page.goto(site.url);
    let shown = 0;
    await use(async (model) => {
      const src = typeof model === 'string' ? model : `${shown}.glb`;
      if (src !== model) await saved(model, info.outputPath(src));
      const events = await page.evaluate((src) => {
        const viewer = Object.assign(document.createElement('cullery-viewer'), { src });
        viewer.style = 'float: left; width: 320px; height: 240px';
        const events = [];
        return new Promise((resolve) => {
          viewer.addEventListener('progress', ({ detail }) => events.push(detail.stage));
          for (const end of ['load', 'error'])
            viewer.addEventListener(end, ({ message }) => resolve([...events, message ?? end]));
          document.body.append(viewer);
        });
      }, src);
      return { viewer: page.locator('cullery-viewer').nth(shown++), events };
    });
    site.close();
  },
});

/** A builder of upright squares, one unit wide. */
function squares() {
  const build = builder();
  const { document, accessor, node } = build;
  const corners = [0, 1, 2, 0, 2, 3].map((corner) => [corner % 3 ? 1 : 0, corner >> 1]);
  const square = (colour, x = 0) => {
    const material = document.createMaterial().setBaseColorFactor(colour).setMetallicFactor(0);
    const primitive = document.createPrimitive().setMaterial(material);
    primitive.setAttribute('POSITION', accessor(corners.map(([u, v]) => [u, v, 0])));
    primitive.setAttribute('TEXCOORD_0', accessor(corners.map(([u, v]) => [u, 1 - v])));
    return { material, primitive, node: node('', primitive).setTranslation([x, 0, 0]) };
  };
  return { ...build, square };
}

const RED = [1, 0, 0, 1];
const GREEN = [0, 1, 0, 1];
const WHITE = [1, 1, 1, 1];

/** Red at the top left, green at the top right, blue at the bottom left, and a hole. */
function quartered() {
  const { document, square, texture } = squares();
  const texels = [RED, GREEN, [0, 0, 1, 1], [0, 0, 0, 0]].map((texel) => texel.map((part) => part * 255));
  const { material } = square(WHITE);
  material.setBaseColorTexture(texture('quarters', 2, texels)).setAlphaMode('MASK');
  material.getBaseColorTextureInfo().setMagFilter(9728);
  return document;
}

test('a texture lies the right way up, and its alpha cuts a hole', async ({ show }) => {
  const { viewer, events } = await show(quartered());
  expect(events).toEqual(expect.arrayContaining(['Downloading', 'load']));
  const [r, g, b, all] = [red, green, blue, solid].map((await picture(viewer)).find);
  expect([r.x < g.x, r.y < b.y]).toEqual([true, true]);
  expect((r.count + g.count + b.count) / all.count).toBeGreaterThan(0.95);
});

test('vertex colours, blending, instances and sRGB output', async ({ show }) => {
  const { document, square, accessor } = squares();
  const coloured = square(WHITE);
  coloured.primitive.setAttribute('COLOR_0', accessor(Array(6).fill(GREEN)));
  const copies = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  const places = accessor([0, 1.1].map((y) => [0, y, 0]));
  coloured.node.setExtension('EXT_mesh_gpu_instancing', copies.setAttribute('TRANSLATION', places));
  square([1, 0, 0, 0.6], -1.1).material.setAlphaMode('BLEND');
  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  square([0.256, 0.256, 0.256, 1], 1.1).material.setExtension('KHR_materials_unlit', unlit);

  const { find } = await picture((await show(document)).viewer);
  // The tone curve takes 0.04 from 0.256, and sRGB writes what is left as 128.
  const grey = find((r, g, b, a) => a === 255 && [r, g, b].every((part) => Math.abs(part - 128) <= 1));
  const veiled = find((r, g, _, a) => r > 2 * g && Math.abs(a - 153) <= 1);
  expect(Math.min(grey.count, veiled.count)).toBeGreaterThan(1500);
  expect(find(green).count / grey.count).toBeCloseTo(2, 0);
});

test('the sun casts a shadow, and edges are smoothed', async ({ show }) => {
  const { document, square } = squares();
  square(RED);
  const { find } = await picture((await show(document)).viewer);
  expect(find((r, g, b, a) => r + g + b < 60 && a > 60 && a < 110).count).toBeGreaterThan(300);
  expect(find((r, g, _, a) => r > 2 * g && a > 110 && a < 230).count).toBeGreaterThan(50);
});

test('viewers share one context, and draw nothing while idle', async ({ show, page }) => {
  const viewers = [(await show(figure())).viewer, (await show(quartered())).viewer];
  expect((await picture(viewers[0])).find(green).count).toBeGreaterThan(200);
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

test('the picture comes back after the context is lost', async ({ show, page }) => {
  const { viewer } = await show(quartered());
  const before = await picture(viewer);
  expect(before.find(blue).count).toBeGreaterThan(2000);
  await page.evaluate(async () => {
    const [context] = contexts;
    const loser = context.getExtension('WEBGL_lose_context');
    const after = (type, act) =>
      new Promise((done) => act(context.canvas.addEventListener(type, () => setTimeout(done))));
    await after('webglcontextlost', () => loser.loseContext());
    document.querySelector('cullery-viewer').shadowRoot.querySelector('canvas').getContext('2d').reset();
    await after('webglcontextrestored', () => loser.restoreContext());
  });
  await expect.poll(async () => (await picture(viewer)).hash).toBe(before.hash);
});

test('a wrong address, or no WebGL2, is said in the viewer and in an event', async ({ show, page }) => {
  const absent = await show('absent.glb');
  expect(absent.events.pop()).toContain('absent.glb could not be downloaded (HTTP 404)');
  await page.evaluate('globalThis.noWebGl = true');
  const { viewer, events } = await show(figure());
  expect(events.pop()).toContain('WebGL2 is missing');
  await expect(viewer.getByRole('status')).toContainText('WebGL2 is missing');
});
