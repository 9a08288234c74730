import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { serveStudio } from './command.js';
import { figure, saved } from './models.js';
import { keepFrames, nextFrame, screenshot, skipRasterising } from './pixels.js';

/** The studio in one tab, worked as a user works it. */
export class Studio {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.viewer = page.locator('cullery-viewer');
    this.name = page.locator('.file-name');
    this.alert = page.getByRole('alert');
  }

  async visit() {
    await this.page.goto(this.url);
    await expect(this.button('Auto')).toBeVisible();
    return this;
  }

  /** The name of an outliner's row goes on with its counts. */
  button(name) {
    const { page } = this;
    const row = page.locator('.outliner button.row', { has: page.locator('.name').getByText(name, { exact: true }) });
    return page.getByRole('button', { name, exact: true }).or(row);
  }

  /** A drop from the desktop, which may hold folders. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', {
        type,
        x: 80,
        y: 20,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  async open(path) {
    await this.drop(path);
    await expect(this.name).toHaveText(path.split(/[\\/]/).pop());
  }

  /** Picks from the menu of a button. */
  async choose(menu, item) {
    await this.page.getByRole('button', { name: menu, exact: true }).click();
    await this.page.locator('.menu:popover-open').getByRole('button', { name: item, exact: true }).click();
  }

  async auto() {
    await this.button('Auto').click();
    await expect(this.button('Undo')).toHaveAttribute('title', /Undo Auto/);
  }

  /** The count of hidden triangles in the status bar. */
  async hidden() {
    return Number.parseInt((await this.page.locator('.counts .removed').innerText()).replaceAll(',', ''), 10);
  }

  /** A drag between two points, each given as shares of the viewport. */
  async drag(from, to) {
    const { x, y, width, height } = await this.viewer.boundingBox();
    const { mouse } = this.page;
    await mouse.move(x + from[0] * width, y + from[1] * height);
    await mouse.down();
    await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
    await mouse.up();
    await this.frame();
  }

  frame() {
    return nextFrame(this.page);
  }

  screenshot() {
    return screenshot(this.viewer);
  }

  async autosaved() {
    await expect(this.page.locator('.autosave')).toHaveText('Autosaved');
  }

  /** Presses a button, and gives the path of the file that it downloads. */
  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Gives the path of the zip from Share → Embed. */
  async embed() {
    await this.button('Share').click();
    await this.button('Embed…').click();
    return this.download('Download the folder');
  }

  /** Unzips that into a folder, and gives the snippet for a page there. */
  async embedIn(folder) {
    await this.button('Share').click();
    await this.button('Embed…').click();
    const snippet = await this.page.getByRole('dialog').locator('textarea').first().inputValue();
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(await this.download('Download the folder'))))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    return snippet;
  }
}

/** A tab with storage of its own, as another user's is. */
export async function otherStudio(browser, url, options) {
  const page = await browser.newPage(options);
  await skipRasterising(page.context());
  return new Studio(page, url);
}

export const test = base.extend({
  /** Only a test that is tagged `@pixels` has its triangles drawn. */
  context: async ({ context }, use, { tags }) => {
    await (tags.includes('@pixels') ? keepFrames : skipRasterising)(context);
    await use(context);
  },

  server: [
    async ({ browserName: _ }, use) => {
      const server = await serveStudio();
      await use(server);
      server.close();
    },
    { scope: 'worker' },
  ],

  /** Just started, with the sample still on its way. No test may end with an uncaught error or a complaint from WebGL. */
  studio: async ({ page, server }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /GL_INVALID|INVALID_/.test(message.text()) && errors.push(message.text()));
    await page.goto(server.url);
    await use(new Studio(page, server.url));
    expect(errors).toEqual([]);
  },

  figurePath: async ({ browserName: _ }, use, info) => use(await saved(figure(), info.outputPath('figure.glb'))),
});
