import { join } from 'node:path';
import { grid, SIDE } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { reported, under } from '../results.js';

export async function rooms(browser, url, folder) {
  const columns = 40;
  const rows = 25;
  await saved(grid(columns, rows, 100), join(folder, 'grid.glb'));
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const found = await page.evaluate(async (size) => (await import('./rooms.js')).rooms(...size), [columns, rows, SIDE]);
  await page.close();
  const { rooms, objects, problems } = found.report;
  if (rooms !== 1000 || objects !== 100_000) throw new Error(`The level has ${rooms} rooms and ${objects} objects.`);
  return [
    under('One view of 1,000 rooms and 100,000 objects, ms', found.view, 0.5),
    under('The slowest of 1,000 such views, ms', found.slowestView, 0.5),
    reported('Most objects drawn in one of them', found.mostDrawn),
    under("Listing that level's problems, ms", found.problems, 2000),
    under(
      'Errors listed for that level, which is correct',
      problems.filter(({ severity }) => severity === 'error').length,
      1,
    ),
    reported('Reading that level from its GLB, ms', found.open),
  ];
}
