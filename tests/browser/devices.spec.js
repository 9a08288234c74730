// What real GPUs, tablets and keyboards need, as far as software can show it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { limb } from '../bench/models.js';
import { saved } from '../support/models.js';
import { test } from '../support/studio.js';
import { asc } from '../support/terrains.js';

/** Runs in the page, and keeps `targetBytes` at the most that all render targets and canvases have held at once. */
function countTargets() {
  const { prototype: gl } = WebGL2RenderingContext;
  const BYTES = { [gl.RGBA16F]: 8, [gl.RGBA32F]: 16 };
  const sizes = new Map();
  const targets = new Set();
  const after = (name, hear) => {
    const call = gl[name];
    gl[name] = function (...args) {
      call.apply(this, args);
      hear.apply(this, args);
      const held = [...targets].reduce((sum, each) => sum + sizes.get(each), 0);
      globalThis.targetBytes = Math.max(globalThis.targetBytes ?? 0, held + 8 * this.canvas.width * this.canvas.height);
    };
  };
  after('texStorage2D', function (_target, _levels, format, width, height) {
    sizes.set(this.getParameter(gl.TEXTURE_BINDING_2D), width * height * (BYTES[format] ?? 4));
  });
  after('renderbufferStorageMultisample', function (_target, samples, format, width, height) {
    sizes.set(this.getParameter(gl.RENDERBUFFER_BINDING), samples * width * height * (BYTES[format] ?? 4));
  });
  for (const name of ['framebufferTexture2D', 'framebufferRenderbuffer'])
    after(name, (...args) => targets.add(args[3]));
  for (const name of ['deleteTexture', 'deleteRenderbuffer']) after(name, (each) => targets.delete(each));
}

async function traceField(studio, path) {
  writeFileSync(path, asc(17, 17));
  await studio.open(path);
  await studio.button('Path trace').click();
  await expect(studio.page.getByText(/[1-9]\d* of 256 samples/)).toBeVisible();
}

test.describe('on a large tablet', () => {
  test.use({ viewport: { width: 1366, height: 1024 }, deviceScaleFactor: 2 });

  test('the render targets of all workspaces hold at most 300 MB, with path tracing', async ({
    studio,
    page,
  }, info) => {
    await page.addInitScript(countTargets);
    await page.reload();
    const visit = async (name) => {
      await page.getByRole('link', { name }).click();
      await expect(page.getByRole('link', { name })).toHaveAttribute('aria-current', 'page');
      await expect(page.locator('.counts')).toBeVisible();
      await studio.frame();
    };
    await expect(studio.button('Auto')).toBeVisible();
    for (const name of ['Rooms', 'Furniture']) await visit(name);
    await traceField(studio, info.outputPath('field.asc'));
    for (const name of ['Detail', 'Body']) await visit(name);
    const megabytes = (await page.evaluate('targetBytes')) / 1e6;
    expect([megabytes > 200, megabytes <= 300], `${megabytes} MB`).toEqual([true, true]);
  });
});

test('a shader is compiled only when it is needed, and never waited for', async ({ studio, page }, info) => {
  await page.addInitScript(() => {
    const { prototype: gl } = WebGL2RenderingContext;
    const { linkProgram, getProgramParameter } = gl;
    Object.assign(globalThis, { links: 0, waits: 0 });
    gl.linkProgram = function (program) {
      globalThis.links++;
      setTimeout(() => Object.assign(program, { isOld: true }));
      linkProgram.call(this, program);
    };
    gl.getProgramParameter = function (program, name) {
      if (name === gl.LINK_STATUS && !program.isOld) globalThis.waits++;
      return getProgramParameter.call(this, program, name);
    };
  });
  await page.reload();
  await expect(studio.button('Auto')).toBeVisible();
  await expect.poll(() => page.evaluate('links')).toBe(4);
  await studio.auto();
  await traceField(studio, info.outputPath('field.asc'));
  expect(await page.evaluate('[links > 12, waits]')).toEqual([true, 0]);
});

test('a lost context is told, and comes back smaller and without the path tracer', async ({ studio, page }, info) => {
  await traceField(studio, info.outputPath('field.asc'));
  const canvas = studio.viewer.locator('canvas');
  await studio.button('Path trace').click();
  await page.setViewportSize({ width: 2200, height: 1500 });
  await studio.frame();
  const width = await canvas.evaluate(({ width }) => width);
  await studio.button('Path trace').click();
  await canvas.evaluate(async (canvas) => {
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    await new Promise((lost) => loser.loseContext(canvas.addEventListener('webglcontextlost', () => setTimeout(lost))));
    loser.restoreContext();
  });
  await expect(page.locator('.message')).toContainText('The browser has reset its graphics. Your work is safe.');
  await expect(studio.button('Path trace')).toHaveAttribute('aria-pressed', 'false');
  await expect.poll(() => canvas.evaluate(({ width }) => width)).toBeCloseTo(width / Math.SQRT2, -1);
});

test('a mesh that is too large for the device is named as such, and does not just vanish', async ({
  studio,
  page,
}, info) => {
  await page.addInitScript(() => {
    const { prototype: gl } = WebGL2RenderingContext;
    const { getParameter } = gl;
    gl.getParameter = function (name) {
      return name === gl.MAX_TEXTURE_SIZE ? 32 : getParameter.call(this, name);
    };
  });
  await page.reload();
  await studio.open(await saved(limb(160, 160), info.outputPath('limb.glb')));
  await expect(studio.alert).toContainText(
    'A mesh is too large for this device, which draws up to about 21000 vertices',
  );
});

test('on Colemak, flying back repairs nothing', async ({ studio, page }) => {
  await page.goto(`${studio.url}#detail?settings=${encodeURIComponent('vegetation: off; hit-points: "3=10"')}`);
  const counts = page.locator('.counts');
  await expect(counts).toContainText('1 damaged');
  const press = (code) =>
    page.evaluate((code) => {
      for (const type of ['keydown', 'keyup']) {
        document.body.dispatchEvent(new KeyboardEvent(type, { key: 'r', code, bubbles: true }));
      }
    }, code);
  await press('KeyS');
  await studio.frame();
  await expect(counts).toContainText('1 damaged');
  await press('KeyR');
  await expect(counts).not.toContainText('damaged');
});

test('no shader has a flat varying or a struct in its fragment stage, and Safari gets its prefixes', () => {
  const folder = 'crate/render/src/shaders';
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.glsl'));
  expect(files.length).toBeGreaterThan(30);
  for (const name of files) {
    const code = readFileSync(`${folder}/${name}`, 'utf8').replace(/\/\/.*/g, '');
    expect(code, name).not.toMatch(/\bflat\b/);
    expect(code.replace(/#ifdef VERTEX.*?#(else|endif)/gs, ''), name).not.toMatch(/\bstruct\b/);
  }
  const count = (pattern) => readFileSync('pkg/studio.css', 'utf8').match(pattern).length;
  expect(count(/-webkit-user-select/g)).toBe(count(/[;{]user-select/g));
});

test('the page that tests a device times every sample, and sends nothing', async ({ page, server }) => {
  const asked = [];
  page.on('request', (request) => asked.push(`${request.method()} ${request.url().slice(0, server.url.length)}`));
  await page.goto(`${server.url}manual/performance.html`);
  await page.getByRole('link', { name: 'Test this device' }).click();
  await page.getByRole('button', { name: 'Run the test' }).click();
  await expect(page.getByRole('status')).toHaveText('Done.', { timeout: 150_000 });
  const report = await page.getByLabel('Report').inputValue();
  expect(report).toMatch(/MAX_TEXTURE_SIZE +\d+/);
  expect(report.match(/^(Body|Rooms|Furniture|Vegetation|Detail).* \d+ × \d+ .*( +[\d.]+ ms){3}/gm)).toHaveLength(7);
  expect(new Set(asked)).toEqual(new Set([`GET ${server.url}`]));
});
