// Someone's docs page, with the package beside it.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { saved } from './models.js';
import { serveFolder } from './site.js';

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

/** Adds a viewer to the page, which keeps a log of its events. Gives that up to `load` or `error`. */
function add(attributes) {
  const viewer = Object.assign(document.createElement('cullery-viewer'), { log: [] });
  for (const [name, value] of Object.entries(attributes)) viewer.setAttribute(name, value);
  return new Promise((resolve) => {
    for (const type of ['progress', 'notice', 'change', 'why-change', 'load', 'error']) {
      viewer.addEventListener(type, ({ detail, message }) => {
        viewer.log.push(detail?.stage ?? detail?.message ?? message ?? type);
        if (type === 'load' || type === 'error') resolve([...viewer.log]);
      });
    }
    document.body.append(viewer);
  });
}

export const test = base.extend({
  /** Serves the test's own folder, and opens its empty page. */
  site: async ({ page }, use, info) => {
    mkdirSync(info.outputPath(), { recursive: true });
    symlinkSync(resolve('pkg'), info.outputPath('pkg'), 'junction');
    const head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title>';
    writeFileSync(info.outputPath('index.html'), `${head}<script type="module" src="pkg/element.js"></script>`);
    const site = await serveFolder(info.outputPath());
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /INVALID_/.test(message.text()) && errors.push(message.text()));
    await page.addInitScript(spy);
    await page.goto(site.url);
    await use(site);
    site.close();
    expect(errors).toEqual([]);
  },

  /** Adds a viewer for a document, an address or, with neither, a sample. */
  show: async ({ page, site: _ }, use, info) => {
    let shown = 0;
    await use(async (model, attributes = {}) => {
      const src = typeof model === 'object' ? `${shown}.glb` : (model ?? '');
      if (typeof model === 'object') await saved(model, info.outputPath(src));
      const style = 'float: left; width: 320px; height: 240px';
      const events = await page.evaluate(add, { src, style, controls: 'none', ...attributes });
      return { viewer: page.locator('cullery-viewer').nth(shown++), events };
    });
  },
});

/** Until a viewer has its image, and its masks if it makes any. */
export async function settled(viewer) {
  const isDone = (viewer) =>
    viewer.loaded && !viewer.shadowRoot.querySelector('[role=status]').textContent.includes('…');
  await expect.poll(() => viewer.evaluate(isDone), { timeout: 150_000 }).toBe(true);
}

export const logOf = (viewer) => viewer.evaluate((viewer) => viewer.log);
