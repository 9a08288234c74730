// Playwright drives only its own build of Firefox, so Puppeteer drives the one that people have.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../../tools/steps/browser.mjs';
import { WORKSPACES } from '../../tools/steps/registry.mjs';
import { serveFolder } from '../support/site.js';

let browser;
let site;
let display;

test.beforeAll(async () => {
  expect(findFirefox(), 'Put Firefox on PATH, or name it in CULLERY_FIREFOX').toBeDefined();
  const env = { ...process.env };
  if (process.platform === 'linux' && !env.DISPLAY) {
    display = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x800x24']);
    env.DISPLAY = `:${Number(await once(display.stdout, 'data'))}`;
  }
  const extraPrefsFirefox = { 'webgl.force-enabled': true, 'ui.prefersReducedMotion': 1 };
  site = await serveFolder('pkg');
  browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    headless: false,
    env,
    extraPrefsFirefox,
  });
});

test.afterAll(async () => {
  await browser?.close();
  site?.close();
  display?.kill();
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
      const url = await page.$eval('cullery-viewer >>> canvas', (canvas) => canvas.toDataURL());
      const { data } = PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
      writeFileSync(test.info().outputPath(`${where}.png`), await page.screenshot());
      // A blank or a flat image has a few.
      expect(new Set(new Uint32Array(new Uint8Array(data).buffer)).size).toBeGreaterThan(1000);
      expect([errors, await page.$('[role=alert]')]).toEqual([[], null]);
      await page.close();
    }
  });
}
