// The problems that embedded viewers are known for. Hosting and server rendering are in package.spec.js.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { logOf, settled, test } from '../support/docs.js';
import { grid } from '../support/levels.js';
import { figure, saved } from '../support/models.js';
import { blue, green, red, screenshot, solid } from '../support/pixels.js';
import { GREEN, quartered, squares, WHITE } from '../support/squares.js';
import { asc } from '../support/terrains.js';

const orbit = (viewer) => viewer.evaluate((viewer) => viewer.getView()['camera-orbit']);

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('the wheel and a swipe scroll the page, until the viewer has focus or Ctrl is held', async ({ show, page }) => {
    const { viewer } = await show(quartered(), { style: 'height: 100vh; margin-bottom: 300vh' });
    const session = await page.context().newCDPSession(page);
    const swipe = async () => {
      const touch = (type, ...ys) =>
        session.send('Input.dispatchTouchEvent', { type, touchPoints: ys.map((y) => ({ x: 400, y })) });
      await touch('touchStart', 300);
      for (const y of [270, 240, 210, 210, 210]) await touch('touchMove', y);
      await touch('touchEnd');
    };
    const scrolled = () => page.evaluate('scrollY');
    const atFirst = await orbit(viewer);
    await page.mouse.move(400, 200);
    await page.mouse.wheel(0, 50);
    await expect.poll(scrolled).toBe(50);
    expect(await orbit(viewer)).toBe(atFirst);

    const leavesThePage = async (gesture) => {
      const before = await orbit(viewer);
      await gesture();
      await expect.poll(() => orbit(viewer)).not.toBe(before);
      expect(await scrolled()).toBe(50);
    };
    await page.keyboard.down('Control');
    await leavesThePage(() => page.mouse.wheel(0, 20));
    await page.keyboard.up('Control');
    await page.mouse.click(20, 20);
    await leavesThePage(() => page.mouse.wheel(0, 50));
    await leavesThePage(swipe);

    await viewer.locator('canvas').blur();
    await swipe();
    await expect.poll(scrolled).toBeGreaterThan(50);
  });
});

test('30 viewers of several workspaces all draw, on one context', async ({ show, page }) => {
  const style = 'float: left; width: 120px; height: 90px';
  const first = [
    await show(quartered(), { style }),
    await show(undefined, { style, workspace: 'rooms' }),
    await show(undefined, { style, workspace: 'furniture' }),
  ];
  await page.evaluate(() => {
    const viewers = [...document.querySelectorAll('cullery-viewer')];
    for (let copy = 3; copy < 30; copy++) document.body.append(viewers[copy < 6 ? copy % 3 : 0].cloneNode());
  });
  const pictures = [];
  for (const viewer of await page.locator('cullery-viewer').all()) {
    await settled(viewer);
    pictures.push(await screenshot(viewer));
  }
  expect(pictures.filter(({ find }) => find(solid).count > 300)).toHaveLength(30);
  // The first was drawn before any other renderer had touched the context.
  expect([pictures[29].hash, pictures[4].hash]).toEqual([pictures[0].hash, pictures[1].hash]);
  expect([first.map(({ events }) => events.at(-1)), await page.evaluate('contexts.length')]).toEqual([
    ['load', 'load', 'load'],
    1,
  ]);
});

test('memory levels off over 200 additions and removals, and a viewer that is moved goes on', async ({
  show,
  page,
}) => {
  await page.evaluate(() => {
    Object.assign(globalThis, { memories: [], held: 0 });
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (...args) =>
      instantiate(...args).then((instance) => memories.push(instance.exports.memory) && instance);
    const gl = WebGL2RenderingContext.prototype;
    for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Framebuffer', 'Renderbuffer']) {
      for (const [name, by] of [
        [`create${kind}`, 1],
        [`delete${kind}`, -1],
      ]) {
        const plain = gl[name];
        gl[name] = function (...args) {
          held += by;
          return plain.apply(this, args);
        };
      }
    }
  });
  const { viewer } = await show(quartered(), { style: 'width: 32px; height: 32px' });
  const session = await page.context().newCDPSession(page);
  const nodes = async () => {
    await session.send('HeapProfiler.collectGarbage');
    return (await session.send('Memory.getDOMCounters')).nodes;
  };
  const afterCycles = async (cycles) => {
    const [wasm, objects] = await viewer.evaluate(async (viewer, cycles) => {
      for (let cycle = 0; cycle < cycles; cycle++) {
        const copy = document.body.appendChild(viewer.cloneNode());
        // Most are taken out again while they load, as a list that scrolls by would.
        await new Promise((done) => (cycle % 5 ? setTimeout(done, cycle % 7) : copy.addEventListener('load', done)));
        copy.remove();
      }
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      return [memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0), held];
    }, cycles);
    return { wasm, objects, nodes: await nodes() };
  };
  const early = await afterCycles(20);
  const late = await afterCycles(180);
  expect(late.wasm).toBeLessThanOrEqual(early.wasm * 1.1);
  expect(late.objects).toBeLessThanOrEqual(early.objects);
  // A viewer has eight nodes or more, and one is held for as long as a job that it gave up on runs.
  await expect.poll(nodes, { timeout: 20_000 }).toBeLessThan(early.nodes + 16);

  await viewer.evaluate((viewer) => {
    document.body.appendChild(document.createElement('section')).append(viewer);
    viewer.style = 'width: 320px; height: 240px';
  });
  await expect.poll(async () => (await screenshot(viewer)).find(blue).count).toBeGreaterThan(2000);
  expect((await logOf(viewer)).filter((event) => event === 'load')).toHaveLength(1);
});

test('the picture comes back after the context is lost, with every edit', async ({ show, page }) => {
  const { viewer } = await show(figure(), { settings: 'view: mask; brush: paint; brush-size: 0.15' });
  await settled(viewer);
  const unpainted = await screenshot(viewer);
  await viewer.click({ position: { x: 160, y: 80 } });
  await page.mouse.move(900, 500);
  const before = await screenshot(viewer);
  expect([before.hash === unpainted.hash, (await logOf(viewer)).includes('change')]).toEqual([false, true]);
  await page.evaluate(async () => {
    const [context] = contexts;
    const loser = context.getExtension('WEBGL_lose_context');
    const after = (type, act) =>
      new Promise((done) => act(context.canvas.addEventListener(type, () => setTimeout(done))));
    await after('webglcontextlost', () => loser.loseContext());
    document.querySelector('cullery-viewer').shadowRoot.querySelector('canvas').getContext('2d').reset();
    await after('webglcontextrestored', () => loser.restoreContext());
  });
  await expect.poll(async () => (await screenshot(viewer)).hash).toBe(before.hash);
});

test('without WebGL2 there is the poster and a sentence, and no wasm is downloaded', async ({ show, page }) => {
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.evaluate('globalThis.noWebGl = true');
  const { viewer, events } = await show(figure(), { poster: 'pkg/icon.svg', alt: 'A figure' });
  expect(events).toEqual([expect.stringContaining('WebGL2 is missing')]);
  await expect(viewer.getByRole('status')).toContainText('WebGL2 is missing');
  await expect(viewer.getByRole('img', { name: 'A figure' })).toBeVisible();
  expect(asked.filter((url) => url.includes('.wasm'))).toEqual([]);
});

test('with reduced motion, wind and animation start paused', async ({ show, page }, info) => {
  writeFileSync(info.outputPath('valley.asc'), asc(9, 9));
  const attributes = { settings: 'play: on', style: 'float: left; width: 48px; height: 48px' };
  const arePlaying = async () => {
    const viewers = [
      await show(figure(), attributes),
      await show('valley.asc', { ...attributes, workspace: 'vegetation' }),
    ];
    return Promise.all(viewers.map(({ viewer }) => viewer.evaluate((viewer) => viewer.get('play'))));
  };
  expect(await arePlaying()).toEqual([false, false]);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  expect(await arePlaying()).toEqual([true, true]);
});

for (const type of ['image/ktx2', 'image/png']) {
  test(`one ${type} that cannot be shown gives a notice, and the rest loads`, async ({ show }) => {
    const { document, square, texture } = squares();
    square(WHITE).material.setBaseColorTexture(texture('sound', 1, [[255, 0, 0, 255]]));
    const odd = document
      .createTexture('odd')
      .setMimeType(type)
      .setImage(new Uint8Array([0xab, 0x4b, 0x54, 0x58, 32, 50, 48, 0xbb]));
    square(GREEN, 1.1).material.setBaseColorTexture(odd);
    const { viewer, events } = await show(document);
    expect(events.slice(-2)).toEqual([expect.stringContaining('odd'), 'load']);
    await expect(viewer.getByRole('status')).toContainText('odd');
    expect(Math.min(...[red, green].map((await screenshot(viewer)).find).map(({ count }) => count))).toBeGreaterThan(
      1500,
    );
  });
}

test('a blob: address whose model names an image loads without it', async ({ show, page }, info) => {
  await saved(figure(), info.outputPath('figure.gltf'));
  const json = JSON.parse(readFileSync(info.outputPath('figure.gltf')));
  for (const buffer of json.buffers) {
    buffer.uri = `data:application/octet-stream;base64,${readFileSync(info.outputPath(buffer.uri)).toString('base64')}`;
  }
  const src = await page.evaluate((text) => URL.createObjectURL(new Blob([text])), JSON.stringify(json));
  const { events } = await show(src);
  expect(events.slice(-2)).toEqual([expect.stringContaining('wool.png'), 'load']);
});

test('a change of src while it loads shows the last one alone', async ({ show }) => {
  const { viewer } = await show(quartered());
  const other = await show(grid(1, 1, 2), { workspace: 'rooms' });
  await viewer.evaluate(async (viewer) => {
    viewer.src = 'absent.glb';
    await new Promise((next) => setTimeout(next));
    const loading = new Promise((done) => viewer.addEventListener('load', done));
    Object.assign(viewer, { src: '1.glb', workspace: 'rooms', settings: 'bounds: on' });
    await loading;
  });
  expect((await screenshot(viewer)).hash).toBe((await screenshot(other.viewer)).hash);
  await expect(viewer.getByRole('status')).toBeEmpty();
});
