import { skipRasterising } from '../../support/pixels.js';
import { reported } from '../results.js';
import { median } from '../timing.js';

const JOBS = [
  ['body', 'Auto'],
  ['body', 'Check'],
  ['rooms', 'Check'],
  ['furniture', 'Check'],
];

/** Milliseconds from pressing a button in the studio until its job is done, with warm workers. */
async function timeJob(browser, url, [workspace, name], cores) {
  const page = await browser.newPage({ reducedMotion: 'reduce', serviceWorkers: 'block' });
  await skipRasterising(page.context());
  await page.addInitScript((value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }), cores);
  await page.goto(`${url}#${workspace}`);
  const button = page.getByRole('button', { name, exact: true }).first();
  const times = [];
  for (let round = 0; round < 5; round++) {
    await button.hover();
    await page.locator('.activity').waitFor({ state: 'detached' });
    const time = await button.evaluate(async (button) => {
      const start = performance.now();
      button.click();
      do await new Promise((tick) => setTimeout(tick, 5));
      while (document.querySelector('.activity'));
      return performance.now() - start;
    });
    times.push(time);
  }
  await page.close();
  return median(times.slice(2));
}

export async function cores(browser, url) {
  const page = await browser.newPage();
  const count = await page.evaluate('navigator.hardwareConcurrency');
  await page.close();
  const results = [];
  for (const job of JOBS) {
    const [one, all] = [await timeJob(browser, url, job, 1), await timeJob(browser, url, job, count)];
    results.push(reported(`${job[1]} on the ${job[0]} sample, on one core, ms`, one), reported(`On ${count}, ms`, all));
  }
  return results;
}
