import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { settled } from './docs.js';

export const PAGES = readdirSync('docs').flatMap((name) => name.match(/^.*(?=\.md$)/) ?? []);

/** The fenced blocks of a page that are marked as `info`. */
export function snippets(page, info) {
  const blocks = readFileSync(`docs/${page}.md`, 'utf8').matchAll(/^```(.+)\n([\s\S]*?)^```$/gm);
  return [...blocks].filter((block) => block[1] === info).map((block) => block[2]);
}

/** The samples that software takes seconds a frame to draw. */
export const LANDSCAPES = ['vegetation', 'detail'];

/** Opens a page of the manual, and waits for each of its demos to draw with no notice. */
export async function runDemos(page, url, name) {
  await page.goto(`${url}manual/${name}.html`);
  const viewers = await page.locator('cullery-viewer').all();
  expect(viewers).toHaveLength(snippets(name, 'html demo').length);
  await page.evaluate(() => {
    globalThis.notices = [];
    document.addEventListener('notice', ({ detail }) => notices.push(detail.message), true);
  });
  for (const viewer of viewers) {
    await viewer.scrollIntoViewIfNeeded();
    await settled(viewer);
    await expect(viewer.getByRole('status')).toBeEmpty();
  }
  expect(await page.evaluate('notices')).toEqual([]);
}
