import { join } from 'node:path';
import { grid } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { limb } from '../models.js';
import { measurer } from '../pages.js';
import { reported, under } from '../results.js';

/** Each job at its usual size and at ten times that. Sorting alone grows by a little more than its input. */
export async function scale(browser, url, folder) {
  const written = (name, document) => saved(document, join(folder, name)).then(() => name);
  const cases = {
    character: [
      'a million triangles',
      await written('usual.glb', limb(125, 200)),
      await written('large.glb', limb(500, 500)),
    ],
    terrain: ['4096² samples', 1295, 4096],
    level: ['10,000 rooms', await written('town.glb', grid(40, 25, 10)), await written('city.glb', grid(100, 100, 10))],
  };
  const measure = measurer(browser, url, 'scale');
  const results = [];
  for (const [name, [size, ...inputs]] of Object.entries(cases)) {
    const usual = await measure(name, inputs[0]);
    const large = await measure(name, inputs[1]);
    for (const [job, time] of Object.entries(large.jobs))
      results.push(
        reported(`With ${size}: ${job}, ms`, time),
        under('Against a tenth of that', time / usual.jobs[job], 15),
      );
    results.push(
      reported('Wasm memory, MB', large.megabytes),
      under('Against a tenth of that', large.megabytes / usual.megabytes, 11),
    );
    for (const [call, time] of Object.entries(large.calls))
      results.push(under(`The page waits for ${call}, ms`, time, 100));
  }
  return results;
}
