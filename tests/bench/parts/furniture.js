import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { schematic } from '../../support/builds.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { measurer } from '../pages.js';
import { atLeast, reported, under } from '../results.js';
import { WORLD_SIZE, WORLDS } from '../worlds.js';

export async function furniture(browser, url, folder) {
  const hills = (x, y, z) => Number(y < 14 + 9 * Math.sin(x / 17) * Math.cos(z / 23) || (y === 255 && x === z));
  const large = hasRealFiles
    ? readFileSync(realFile('builds/large_schematic.schem'))
    : schematic([256, 256, 256], hills);
  writeFileSync(join(folder, 'large.schem'), large);
  for (const [name, blockAt] of Object.entries(WORLDS))
    writeFileSync(join(folder, `${name}.schem`), schematic(WORLD_SIZE, blockAt));
  const measure = measurer(browser, url, 'furniture');
  const results = [];
  for (const world of Object.keys(WORLDS)) {
    const { ours, peer, differing, tick, raysPerTick, check } = await measure('culling', world);
    results.push(
      reported(`70,000 voxel rays in the ${world}, ms`, ours),
      reported('The same in fast-voxel-raycast, ms', peer),
      atLeast(`Voxel rays in the ${world}, times as fast`, peer / ours, 5),
      reported('Rays on which the two differ', differing),
      under(`A still player's tick among 10,000 pieces in the ${world}, ms`, tick, 0.5),
      reported('Rays a tick there', raysPerTick),
    );
    if (check)
      results.push(reported(`Check of ${check.pieces} pieces from ${check.places} viewpoints, ms`, check.time));
  }
  const { time, megabytes } = await measure('opening');
  return [
    ...results,
    under('Opening a build of 256³, ms', time, 2000),
    under('Wasm memory after that, MB', megabytes, 200),
  ];
}
