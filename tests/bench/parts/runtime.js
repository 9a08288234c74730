import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { grid, SIDE } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { measurer } from '../pages.js';
import { reported, under } from '../results.js';

const WALK_FRAMES = 120;

const kilobytes = (...paths) => paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0) / 1000;

export async function runtime(browser, url, folder) {
  const bake = (name) => {
    const [level, sidecar] = ['glb', 'culling'].map((extension) => join(folder, `${name}.${extension}`));
    execFileSync(process.execPath, ['pkg/cli.js', 'rooms', level, '--sidecar', sidecar]);
    return sidecar;
  };
  const measure = measurer(browser, url, 'runtime');
  await saved(grid(40, 25, 99), join(folder, 'crowd.glb'));
  const sidecar = bake('crowd');
  const crowd = await measure('crowd', [40, 25, SIDE]);
  if (crowd.objects !== 100_000) throw new Error(`The level has ${crowd.objects} objects.`);

  const level = hasRealFiles ? realFile('levels/kit_dungeon.glb') : 'pkg/manual/walk/keep.glb';
  copyFileSync(level, join(folder, 'walk.glb'));
  bake('walk');
  const { calls, frames, wrongPixels, doors } = await measure('example', ['walk', WALK_FRAMES]);
  return [
    under('The three.js adapter with its wasm, gzipped kB', kilobytes('pkg/three.js', 'pkg/runtime.wasm'), 60),
    under('Its frame with 1,000 rooms and 100,000 objects, 1,000 of them moving, ms', crowd.frame, 0.5),
    reported("The renderer's test of every mesh with it, ms", crowd.withAdapter),
    reported('The same without it, ms', crowd.withoutAdapter),
    reported('Adopting that scene, ms', crowd.loading),
    reported('Its sidecar, gzipped kB', kilobytes(sidecar)),
    reported(`Draw calls a frame on a walk through ${hasRealFiles ? 'kit_dungeon' : 'the sample'}`, calls[0] / frames),
    reported('Its doors', doors),
    under("Against three.js's own frustum culling", calls[0] / calls[1], 0.5),
    under('Pixels that differ on that walk', wrongPixels, 1),
  ];
}
