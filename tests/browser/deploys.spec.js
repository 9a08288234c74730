// A tab that is open while its site is deployed again.
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { culleryJson } from '../support/command.js';
import { asNextRelease } from '../support/releases.js';
import { serveFolder } from '../support/site.js';
import { Studio, test } from '../support/studio.js';

async function hosted(page, info) {
  const folder = info.outputPath('site');
  cpSync('pkg', folder, { recursive: true });
  const site = await serveFolder(folder);
  await page.goto(`${site.url}#rooms`);
  await expect(page.locator('.counts')).toContainText('13 rooms');
  return { folder, site, studio: new Studio(page, site.url) };
}

const CHANGES = {
  'a module': (folder) => appendFileSync(join(folder, 'body-jobs.wasm'), Uint8Array.of(0, 2, 1, 120)),
  'a worker': asNextRelease,
};

for (const [what, deploy] of Object.entries(CHANGES)) {
  test(`${what} of another release is never run`, async ({ page, figurePath }, info) => {
    const { folder, site, studio } = await hosted(page, info);
    await page.route(/sampler-body/, (route) => route.abort());
    deploy(folder);
    await page.getByRole('link', { name: 'Body' }).click();
    await studio.drop(figurePath);
    await expect(
      studio.alert.filter({ hasText: 'Cullery has been updated since this page was opened.' }),
    ).toBeVisible();
    site.close();
  });
}

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('an open tab keeps its release and can save, while a new tab gets the next', async ({
    page,
    context,
    figurePath,
  }, info) => {
    const { folder, site, studio } = await hosted(page, info);
    await page.waitForFunction('navigator.serviceWorker.controller');
    const next = asNextRelease(folder);
    const other = await context.newPage();
    await other.goto(`${site.url}#rooms`);
    await expect(other.locator('script')).toHaveAttribute('src', `studio.js?release=${next}`);
    await other.evaluate(async () => {
      const changed = new Promise((done) => navigator.serviceWorker.addEventListener('controllerchange', done));
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });
    await other.close();
    for (const name of readdirSync(folder).filter((name) => /^worker-/.test(name))) {
      writeFileSync(join(folder, name), `throw 1;${readFileSync(join(folder, name))}`);
    }

    await page.getByRole('link', { name: 'Body' }).click();
    await studio.open(figurePath);
    expect(culleryJson('inspect', await studio.download('Save')).triangles).toBe(2400);
    site.close();
  });
});
