import { join } from 'node:path';
import { saved } from '../../support/models.js';
import { frameTimer, measurer } from '../pages.js';
import { atLeast, reported, under } from '../results.js';
import { stems } from '../stems.js';

export async function vegetation(browser, url) {
  const measure = measurer(browser, url, 'vegetation');
  const valley = await measure('valley');
  const million = await measure('million');
  return [
    ...['Trees', 'Bushes', 'Reeds'].map((name, index) => reported(`${name} in the valley`, valley.counts[index])),
    reported('Placing them, ms', valley.ours),
    reported('As many bare points in fast-2d-poisson-disk-sampling, ms', valley.peer),
    atLeast('The valley, times as fast', valley.peer / valley.ours, 2),
    under('A brush step placed again, ms', valley.brush, 8),
    under('The same with the temperate preset, ms', valley.presetBrush, 8),
    atLeast('Plants in the large field', million.plants, 1e6),
    reported('Placing them, ms', million.ours),
    reported(`${million.points} bare points in the peer, ms`, million.peer),
    atLeast('A million plants, times as fast', million.peer / million.ours, 10),
    under('Bytes a plant', million.bytes, 64),
    under('Baking maps of 1024², ms', million.bake, 2000),
    reported('Culling them to a draw list, ms', million.cull),
    reported('The same in @three.ez/instanced-mesh, ms', million.peerCull),
    atLeast('Culling, times as fast', million.peerCull / million.cull, 30),
    under('Instances kept, against the peer', million.kept / million.peerKept, 1.1),
  ];
}

export async function living(browser, url, folder) {
  await saved(stems(), join(folder, 'stem.glb'));
  await saved(stems(900), join(folder, 'stems.glb'));
  const measure = frameTimer(browser, url, 'living');
  const [ours, swaying] = await measure('bones');
  const [separate] = await measure('skins');
  const [peer] = await measure('three');
  const [time, blades] = await measure('grass');
  return [
    atLeast('Stems that sway by instance bones', swaying, 900),
    reported('A frame of them, ms of CPU', ours),
    reported('900 separately skinned, ms', separate),
    reported('The same in three.js, ms', peer),
    atLeast('Instance bones, times as fast as skins here', separate / ours, 20),
    atLeast('Instance bones, times as fast as skins in three.js', peer / ours, 20),
    atLeast('Blades of grass', blades, 80_000),
    under('A frame of them, ms of CPU', time, 1),
  ];
}
