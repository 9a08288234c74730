// From the studio to other people: Embed, links, images, offline use and accessibility.
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';
import { unzipSync } from 'three/addons/libs/fflate.module.js';
import { seriousFindings } from '../support/axe.js';
import { settled } from '../support/docs.js';
import { grid } from '../support/levels.js';
import { saved } from '../support/models.js';
import { serveFolder } from '../support/site.js';
import { spills } from '../support/spills.js';
import { otherStudio, Studio, test } from '../support/studio.js';
import { asc } from '../support/terrains.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src-attr 'unsafe-inline'";

async function share(studio, command) {
  await studio.button('Share').click();
  await studio.button(command).click();
}

async function link(studio) {
  await share(studio, 'Link to this view…');
  const url = await studio.page.getByRole('textbox', { name: 'Link' }).inputValue();
  await studio.button('Close').click();
  return url;
}

test('Embed lists what becomes public, and its folder works in a page and in an iframe', async ({
  studio,
  page,
  figurePath,
}, info) => {
  await studio.open(figurePath);
  await studio.auto();
  const hidden = await studio.hidden();
  await share(studio, 'Embed…');
  await expect(page.getByRole('list', { name: 'Files that it is made from' })).toHaveText(
    /^\s*figure\.glb\s*\d+KB\s*$/,
  );
  await page.getByLabel('Description').fill('A "figure" <3');
  await page.getByRole('dialog').getByLabel('Brush', { exact: true }).check();
  const snippets = await page
    .getByRole('dialog')
    .locator('textarea')
    .evaluateAll((all) => all.map(({ value }) => value));
  expect(await seriousFindings(page)).toEqual([]);

  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(await studio.download('Download the folder'))))) {
    mkdirSync(dirname(info.outputPath('docs', path)), { recursive: true });
    writeFileSync(info.outputPath('docs', path), bytes);
  }
  writeFileSync(info.outputPath('docs/page.html'), `<!doctype html>${snippets.join('')}`);
  expect(PNG.sync.read(readFileSync(info.outputPath('docs/figure/poster.png'))).width).toBeGreaterThan(300);
  const site = await serveFolder(info.outputPath(), { 'Content-Security-Policy': POLICY });
  await page.goto(`${site.url}docs/page.html`);
  for (const viewer of [page, page.frameLocator('iframe')].map((frame) => frame.locator('cullery-viewer'))) {
    await viewer.scrollIntoViewIfNeeded();
    await settled(viewer);
    await expect(viewer.locator('.counts')).toContainText(`${hidden} of 2,400`);
    await expect(viewer.getByRole('application')).toHaveAccessibleName(/^A "figure" <3\./);
    await expect(viewer.getByLabel('View', { exact: true })).toHaveValue('mask');
    await expect(viewer.getByLabel('Brush')).toBeVisible();
  }
  site.close();
});

test('a link brings back the sample with its camera, settings and edits', async ({ studio, page, browser }) => {
  await page.goto(`${studio.url}#rooms?selected=store&settings=pivots`);
  await expect(page.locator('.verdict')).toContainText('store is culled');
  await studio.button('Faulty').click();
  await studio.button('Culling (MBC)').click();
  await studio.drag([0.5, 0.3], [0.6, 0.35]);
  const url = await link(studio);
  expect(url).toMatch(/#rooms\?settings=faulty%3A\+on%3B\+mbc%3A\+on%3B\+pivots%3A\+on&.*&work=/);

  const other = await otherStudio(browser, url);
  await other.page.goto(url);
  await expect(other.button('Culling (MBC)')).toHaveAttribute('aria-pressed', 'false');
  await expect(other.button('Faulty')).toHaveAttribute('aria-pressed', 'true');
  const camera = (url) => url.match(/camera-orbit.*?(?=&(selected|work))/)[0];
  expect(camera(await link(other))).toBe(camera(url));
  await other.page.goto(url.slice(0, -40));
  await expect(other.alert).toContainText('That link is damaged');
  await other.page.close();

  await studio.button('Share').click();
  expect(PNG.sync.read(readFileSync(await studio.download('Screenshot as PNG'))).width).toBeGreaterThan(300);
});

test('Link is disabled for the files of the user, and says why', async ({ studio, figurePath }) => {
  await studio.open(figurePath);
  await studio.button('Share').click();
  await expect(studio.button('Link to this view…')).toBeDisabled();
  await expect(studio.button('Link to this view…')).toHaveAttribute('title', /cannot carry your own files/);
});

test('undo works after the edited object was deleted', async ({ studio, page }) => {
  await page.goto(`${studio.url}#rooms?selected=store`);
  const name = page.getByRole('textbox', { name: 'Name', exact: true });
  const counts = page.locator('.counts');
  await name.fill('larder');
  await name.press('Enter');
  await studio.button('Delete').click();
  await expect(counts).toContainText('of 12 rooms');
  const room = (name) => page.locator('.outliner').getByText(name, { exact: true });
  for (const restored of ['larder', 'store']) {
    await studio.button('Undo').click();
    await expect(room(restored)).toBeAttached();
  }
  await expect(counts).toContainText('of 13 rooms');
});

test('the iframe page takes its attributes from its address, and no file of another host', async ({ page, server }) => {
  await page.goto(`${server.url}embed.html?workspace=rooms&controls=mbc&settings=mbc&onclick=alert(1)`);
  await expect(page.getByLabel('MBC')).toBeChecked();
  await expect(page.locator('cullery-viewer')).not.toHaveAttribute('onclick');
  await page.goto(`${server.url}embed.html?src=${server.url.replace('127.0.0.1', 'localhost')}a.glb`);
  await expect(page.locator('body')).toContainText('shows only files that are hosted with it');
});

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('under a sub-path, the studio can be installed, and works offline', async ({ page, figurePath }, info) => {
    symlinkSync(resolve('pkg'), info.outputPath('tools'), 'junction');
    const site = await serveFolder(info.outputPath());
    await page.goto(`${site.url}tools/#rooms`);
    await page.waitForFunction('navigator.serviceWorker.controller');
    const { installabilityErrors } = await (await page.context().newCDPSession(page)).send(
      'Page.getInstallabilityErrors',
    );
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

    site.close();
    await page.goto(`${site.url}tools/manual/furniture.html`);
    await settled(page.locator('cullery-viewer'));
    const studio = new Studio(page, `${site.url}tools/`);
    await page.goto(studio.url);
    await studio.open(figurePath);
    await studio.auto();
    expect(await studio.hidden()).toBeGreaterThan(0);
  });
});

test('no workspace has a control that spills or a serious axe-core finding, light or dark', async ({
  studio,
  page,
  figurePath,
}, info) => {
  test.slow();
  writeFileSync(info.outputPath('valley.asc'), asc(17, 17));
  const level = await saved(grid(1, 1, 3), info.outputPath('hut.glb'));
  const findings = [];
  const steps = {
    Body: () => studio.open(figurePath).then(() => studio.button('Paint').click()),
    Rooms: () => page.locator('.outliner').getByText('store', { exact: true }).click(),
    Furniture: () => expect(studio.name).toHaveText(/House/),
    Vegetation: () =>
      studio
        .open(info.outputPath('valley.asc'))
        .then(() => page.locator('.outliner').getByText('Spruce', { exact: true }).click()),
    Detail: () => studio.open(level).then(() => studio.button('LOD policy').click()),
  };
  for (const [name, prepare] of Object.entries(steps)) {
    await page.getByRole('link', { name }).click();
    await expect(page.getByRole('link', { name })).toHaveAttribute('aria-current', 'page');
    await prepare();
    expect(await spills(page), name).toEqual([]);
    for (let theme = 0; theme < 2; theme++) {
      await studio.button('Light or dark').click();
      findings.push(...(await seriousFindings(page)).map((finding) => `${name}: ${finding}`));
    }
  }
  expect(findings).toEqual([]);
});
