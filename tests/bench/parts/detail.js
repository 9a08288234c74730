import { measurer } from '../pages.js';
import { reported, under } from '../results.js';

export async function detail(browser, url) {
  const measure = measurer(browser, url, 'detail');
  const siege = await measure('siege');
  const settling = await measure('settling');
  const results = [
    under('Levels for 100,000 objects, ms', await measure('levels'), 1),
    reported('Making the town with its proxies and maps, ms', siege.making),
    reported('Triangles of the besieged town from above, in full', siege.full.triangles),
    reported('Its draws', siege.full.draws),
    under('Share of the triangles that adaptive detail leaves', siege.triangles, 0.1),
    under('Share of the draws', siege.draws, 0.1),
    under('Settling after a step of the load, s', settling.seconds, 2),
    under('Changes of direction on the way', settling.turns, 1),
  ];
  for (const specimen of ['limb', 'rock']) {
    const { ours, peer, measured, triangles, error } = await measure('simplify', specimen);
    results.push(
      reported(`Three levels of the ${specimen}, ms`, ours),
      reported('The same in meshoptimizer, ms', peer),
      under('Time, against meshoptimizer', ours / peer, 1),
      under('Time of LODs with a measured error, against meshoptimizer', measured / peer, 1),
      under('Error, against meshoptimizer', error, 1.1),
      under('Triangles, against meshoptimizer', triangles, 1.01),
    );
  }
  return results;
}
