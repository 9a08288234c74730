// The manual's pages and its HTML snippets. Those for a shell and for Node are in tests/cli.
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect } from '@playwright/test';
import { seriousFindings } from '../support/axe.js';
import { settled } from '../support/docs.js';
import { LANDSCAPES, PAGES, runDemos, snippets } from '../support/manual.js';
import { serveFolder } from '../support/site.js';
import { test } from '../support/studio.js';

const built = (name) => readFileSync(`pkg/manual/${name}`, 'utf8');

test('every page is in the contents, and every link, anchor and picture leads somewhere', () => {
  const isBroken = (page, address) => {
    const [path, anchor] = address.split('#');
    return !existsSync(`pkg/manual/${path || page}`) || (anchor && !built(path || page).includes(`id="${anchor}"`));
  };
  const broken = PAGES.map((name) => `${name}.html`).flatMap((page) =>
    Array.from(
      built(page).matchAll(/<(?:a|img|link|script) [^>]*?(?:href|src)="(?!https:)([^"]+)"/g),
      ([, address]) => address,
    )
      .filter((address) => isBroken(page, address))
      .map((address) => `${page}: ${address}`),
  );
  expect(broken).toEqual([]);
  expect(PAGES.filter((name) => !built('index.html').includes(`href="${name}.html"`))).toEqual([]);
});

test('the reference has every setting that Rust declares', () => {
  const fields = Object.values(JSON.parse(readFileSync('web/src/generated/forms.json'))).flat();
  expect(built('settings.html').match(/<br><code>/g)).toHaveLength(fields.length);
  expect(built('settings.html')).toMatch(/windSpeed<\/code><\/td>\s*<td>5<\/td>\s*<td>0 to 25 m\/s/);
});

for (const name of PAGES.filter((name) => snippets(name, 'html demo').length > 0 && !LANDSCAPES.includes(name))) {
  test(`the demos of ${name}.md run`, async ({ page, server }) => {
    await runDemos(page, server.url, name);
    if (name !== 'element') return;
    await page.getByRole('button', { name: 'Ask about the store' }).click();
    await expect(page.locator('#answer')).toHaveText('store is culled.');
    expect(await seriousFindings(page)).toEqual([]);
  });
}

test('the snippets of embedding.md run', async ({ page }, info) => {
  writeFileSync(info.outputPath('index.html'), `<!doctype html>${snippets('embedding', 'html').join('')}`);
  symlinkSync(resolve('.'), info.outputPath('cullery'), 'junction');
  const site = await serveFolder(info.outputPath());
  await page.goto(site.url);
  await settled(page.locator('cullery-viewer'));
  await expect(page.frameLocator('iframe').getByLabel('Walk')).toBeVisible();
  site.close();
});
