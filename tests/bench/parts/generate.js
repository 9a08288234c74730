import { join } from 'node:path';
import { generateRooms } from '../../../pkg/api.node.js';
import { mergedGrid } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { reported, under } from '../results.js';

const LEVELS = ['boxrooms', 'godoom', 'kit_dungeon', 'zdm2'];

/** From the file to the exported GLB, in Node. */
async function timed(path) {
  const start = performance.now();
  const result = await generateRooms(path);
  return { seconds: (performance.now() - start) / 1000, ...result };
}

export async function generate(folder) {
  const ofGrid = async (columns, rows) => timed(await saved(mergedGrid(columns, rows), join(folder, 'merged.glb')));
  await ofGrid(3, 3);
  const small = await ofGrid(10, 10);
  const large = await ofGrid(40, 25);
  if (small.rooms !== 100 || large.rooms !== 1000)
    throw new Error(`${small.rooms} and ${large.rooms} rooms were made.`);
  const rows = [
    reported('Generating 100 rooms from one mesh, s', small.seconds),
    under('Generating 1,000, as a multiple of that', large.seconds / small.seconds, 15),
  ];
  for (const name of hasRealFiles ? LEVELS : []) {
    const { seconds, before, after } = await timed(realFile(`levels/plain/${name}.glb`));
    rows.push(under(`Generating the rooms of ${name}, s`, seconds, 10));
    rows.push(reported(`Its triangles in a view, as a share of the frustum's`, after.triangles / before.triangles));
  }
  return rows;
}
