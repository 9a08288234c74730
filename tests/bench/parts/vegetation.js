import { join } from 'node:path';
import { saved } from '../../support/models.js';
import { frameTimer, measurer } from '../pages.js';
import { atLeast, reported, under } from '../results.js';
import { stems } from '../stems.js';

export async function vegetation(browser, url) {
  const measure = measurer(browser, url, 'vegetation');
  const valley = await measure('valley');
  const million = await measure('million');
  const timeFrame = frameTimer(browser, url, 'culling');
  const [culling, { drawn, plants }] = await timeFrame('ours');
  const [peerCulling, peer] = await timeFrame('peer', plants);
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
    reported('A frame of them, culled and sent, ms of CPU', culling),
    reported('The same in @three.ez/instanced-mesh, ms', peerCulling),
    atLeast('Culling, times as fast', peerCulling / culling, 30),
    reported('Plants drawn', drawn),
    under('Difference from those that the peer draws, as a share', Math.abs(drawn / peer.drawn - 1), 0.1),
  ];
}

export async function living(browser, url, folder) {
  await saved(stems(), join(folder, 'stem.glb'));
  await saved(stems(900), join(folder, 'stems.glb'));
  const measure = frameTimer(browser, url, 'living');
  const [ours, swaying] = await measure('bones');
  const [separate] = await measure('skins');
  const [peer] = await measure('three');
  const [instanced] = await measure('threeInstanced');
  const [time, blades] = await measure('grass');
  return [
    atLeast('Stems that sway by instance bones', swaying, 900),
    reported('A frame of them, ms of CPU', ours),
    reported('900 separately skinned, ms', separate),
    reported('The same in three.js, ms', peer),
    atLeast('Instance bones, times as fast as skins here', separate / ours, 20),
    atLeast('Instance bones, times as fast as skins in three.js', peer / ours, 20),
    reported('An InstancedMesh in three.js that its vertex shader bends, ms', instanced),
    atLeast('Blades of grass', blades, 80_000),
    under('A frame of them, ms of CPU', time, 1),
  ];
}

/** Left, bottom, width and height, in a view of 960 × 540. */
const WINDOWS = {
  'a tree close by': [500, 260, 64, 48],
  'grass in the sun': [780, 190, 64, 48],
  'trees in the distance': [90, 440, 64, 48],
};

export async function denoising(browser, url) {
  const measure = measurer(browser, url, 'denoising');
  const results = [];
  for (const [name, window] of Object.entries(WINDOWS)) {
    const { raw16, denoised16, raw128, denoised128 } = await measure('errors', window);
    results.push(
      reported(`Error of 16 samples of ${name}, in levels`, raw16),
      under('Denoised, against 128 samples that are not', denoised16, Number(raw128.toFixed(2))),
      reported('128 samples, denoised', denoised128),
    );
  }
  return results;
}
