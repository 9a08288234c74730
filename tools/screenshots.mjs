// npm run screenshots [-- NAME...]: takes the images in docs/ again, from what is in pkg/. They are set in Inter if it is installed.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { launchOptions } from './steps/browser.mjs';

/** @typedef {import('@playwright/test').Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

/**
 * Until no job runs and no plant is still being placed.
 * @param {Page} page
 * @returns {Promise<void>}
 */
async function rest(page) {
  await page.waitForFunction(
    () => document.querySelector('.counts span') && !document.querySelector('.activity, .counts [role=status]'),
  );
  await page.waitForTimeout(3000);
}

/** @type {(workspace: string, view?: Record<string, string>) => string} */
const link = (workspace, view = {}) => `#${workspace}?${new URLSearchParams(view)}`;

/** Each gives a route, and what to do there. @type {Record<string, [string, ((page: Page) => Promise<unknown>)?]>} */
const SHOTS = {
  views: [
    'manual/index.html',
    async (page) => {
      await page.evaluate(() => {
        const viewer = (/** @type {string} */ settings) =>
          `<cullery-viewer settings="${settings}" controls="view" camera-orbit="20deg 84deg 88%" style="height: 100vh"></cullery-viewer>`;
        document.body.innerHTML = ['view: original', 'view: mask; xray', 'view: result'].map(viewer).join('');
        document.body.style =
          'grid-template: 1fr / repeat(3, 1fr); gap: 0; padding: 0; background: linear-gradient(#3a404a, #1f2228)';
      });
      await page.getByText('Masking').first().waitFor();
      await page.waitForFunction(() =>
        [...document.querySelectorAll('cullery-viewer')].every(
          ({ loaded, shadowRoot }) => loaded && !shadowRoot?.querySelector('[role=status]')?.textContent,
        ),
      );
      await page.waitForTimeout(3000);
    },
  ],
  studio: [
    link('body', { selected: 'Jacket' }),
    async (page) => {
      await press(page, 'Auto');
      await rest(page);
      await press(page, 'Open painter');
    },
  ],
  rooms: [link('rooms', { selected: 'store', 'camera-orbit': 'auto auto 80%' })],
  furniture: [link('furniture', { selected: 'sofa-1', 'camera-orbit': 'auto auto 62%' })],
  vegetation: [link('vegetation'), (page) => page.locator('.outliner').getByText('Spruce', { exact: true }).click()],
  detail: [
    link('detail', { settings: 'player: Commander; siege' }),
    (page) => page.locator('cullery-viewer').click({ position: { x: 527, y: 318 } }),
  ],
};

const server = createServer(sirv('pkg', { dev: true })).listen(0, '127.0.0.1');
await once(server, 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
const browser = await chromium.launch(launchOptions());
const named = process.argv.slice(2);
try {
  for (const [name, [route, prepare]] of Object.entries(SHOTS).filter(
    ([name]) => named.length === 0 || named.includes(name),
  )) {
    const isStudio = route.startsWith('#');
    const viewport = { width: 1440, height: isStudio ? 860 : 700 };
    const page = await browser.newPage({
      viewport,
      colorScheme: 'dark',
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
    });
    page.setDefaultTimeout(180_000);
    await page.goto(`http://127.0.0.1:${port}/${route}`);
    if (isStudio) await rest(page);
    await prepare?.(page);
    if (isStudio) await rest(page);
    const { data } = await (await page.context().newCDPSession(page)).send('Page.captureScreenshot', {
      format: 'webp',
      quality: 85,
    });
    writeFileSync(`docs/${name}.webp`, Buffer.from(data, 'base64'));
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
