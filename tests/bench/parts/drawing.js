import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saved } from '../../support/models.js';
import { field } from '../models.js';
import { frameTimer } from '../pages.js';
import { reported, under } from '../results.js';
import { median } from '../timing.js';

/** Milliseconds from asking for a page until its canvas can be read, with nothing cached. */
async function firstFrame(browser, url) {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.addInitScript(() => {
    globalThis.drawn = new Promise((done) => {
      const read = ({ target }) => {
        const canvas = target.shadowRoot?.querySelector('canvas') ?? target;
        if (canvas.toDataURL?.()) done(performance.now());
      };
      document.addEventListener('load', read, true);
    });
  });
  await page.goto(url);
  const time = await page.evaluate('drawn');
  await page.close();
  return time;
}

export async function drawing(browser, url, folder, outfit = 'coarse.glb') {
  const measure = frameTimer(browser, url, 'frames');
  const results = [];
  for (const [name, meshes] of Object.entries({ own: 5000, shared: 50 })) {
    await saved(field(meshes), join(folder, `${name}.glb`));
    const path = `${name}.glb`;
    const [ours, picture] = await measure('ours', path);
    results.push(reported(`A frame of 5,000 objects of ${meshes} meshes, ms of CPU`, ours));
    let best = Number.POSITIVE_INFINITY;
    let difference = 0;
    for (const arrangement of name === 'own' ? ['meshes', 'batched'] : ['batched', 'instanced']) {
      for (const sortObjects of [true, false]) {
        const [time, other] = await measure('three', { path, arrangement, sortObjects });
        results.push(reported(`In three.js, as ${arrangement}, ${sortObjects ? 'sorted' : 'unsorted'}, ms`, time));
        best = Math.min(best, time);
        const differing = other.filter((covered, pixel) => Math.abs(covered - picture[pixel]) > 128).length;
        difference = Math.max(difference, differing / other.filter((covered) => covered > 128).length);
      }
    }
    results.push(
      under('Time, against the best of those', ours / best, 0.5),
      under('Pixels that only one of the two covers, as a share', difference, 0.02),
    );
  }
  cpSync(join(folder, outfit), join(folder, 'first.glb'));
  const pages = {
    ours: '<script type="module" src="element.js"></script><cullery-viewer src="first.glb" loading="eager" controls="none" style="width: 640px; height: 480px">',
    peer: '<canvas width="640" height="480"></canvas><script type="module" src="peer-viewer.js"></script>',
  };
  const times = { ours: [], peer: [] };
  for (const [who, markup] of Object.entries(pages)) writeFileSync(join(folder, `${who}.html`), markup);
  for (let round = 0; round < 5; round++)
    for (const who of Object.keys(pages)) times[who].push(await firstFrame(browser, `${url}${who}.html`));
  return [
    ...results,
    under("A GLB's first frame, ms", median(times.ours), Math.round(median(times.peer))),
    reported('The same in three.js, ms', median(times.peer)),
  ];
}
