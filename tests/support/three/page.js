// A page with three.js and the adapter, in which a test can import the modules of this folder and the examples.
import { test as base, expect } from '@playwright/test';
import { serveFolder } from '../site.js';

const IMPORTS = {
  'cullery/three': '/pkg/three.js',
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
  'support/': '/tests/support/three/',
};

export const test = base.extend({
  /** Calls a function in that page, and gives it its other arguments. `/files/` is the test's own folder. */
  inThree: async ({ page }, use, info) => {
    const site = await serveFolder('.');
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /INVALID_|THREE\./.test(message.text()) && errors.push(message.text()));
    const body = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
    await page.route(site.url, (route) => route.fulfill({ contentType: 'text/html', body }));
    await page.route(`${site.url}files/*`, (route) =>
      route.fulfill({ path: info.outputPath(route.request().url().split('/').pop()) }),
    );
    await page.goto(site.url);
    await use((work, argument) => page.evaluate(work, argument));
    site.close();
    expect(errors).toEqual([]);
  },
});
