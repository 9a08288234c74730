// Playwright drives only its own build of Firefox, so Puppeteer drives the one that people have.
import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../tools/steps/browser.mjs';
import { WORKSPACES } from '../../tools/steps/registry.mjs';
import { startDisplay } from '../support/display.js';
import { serveFolder } from '../support/site.js';

const MIDDLE = { x: 300, y: 200, width: 200, height: 200 };
let browser;
let site;
let display;

test.beforeAll(async () => {
  expect(findFirefox(), 'Put Firefox on PATH, or name it in CULLERY_FIREFOX').toBeDefined();
  display = await startDisplay();
  const extraPrefsFirefox = { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 };
  site = await serveFolder('pkg');
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    headless: false,
    env: display.env,
    extraPrefsFirefox,
  });
});

test.afterAll(async () => {
  await browser?.close();
  site?.close();
  display?.close();
});

for (const workspace of WORKSPACES) {
  test(`${workspace} draws its sample in Firefox, in the element and in the studio`, async () => {
    for (const [where, path] of [
      ['element', `embed.html?workspace=${workspace}`],
      ['studio', `index.html#${workspace}`],
    ]) {
      const page = await browser.newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      await page.evaluateOnNewDocument(() => {
        globalThis.drawn = new Promise((done) => {
          const end = ({ target, message }) => target.localName === 'cullery-viewer' && done(message ?? 'load');
          for (const type of ['load', 'error']) document.addEventListener(type, end, true);
        });
      });
      await page.goto(site.url + path);
      expect(await page.evaluate('drawn')).toBe('load');
      const { data } = PNG.sync.read(Buffer.from(await page.screenshot({ clip: MIDDLE })));
      writeFileSync(test.info().outputPath(`${where}.png`), await page.screenshot());
      // A blank or a flat image has a few.
      expect(new Set(new Uint32Array(new Uint8Array(data).buffer)).size).toBeGreaterThan(500);
      expect([errors, await page.$('[role=alert]')]).toEqual([[], null]);
      await page.close();
    }
  });
}
