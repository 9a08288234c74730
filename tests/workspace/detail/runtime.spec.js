// Detail in a running game: objects that change through the API, and LODs in three.js.

import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { culleryJson } from '../../support/command.js';
import { patched } from '../../support/gltf.js';
import { post, saved } from '../../support/models.js';
import { test } from '../../support/three/page.js';

const { createDetail, GUISES } = await import('../../../pkg/api.node.js');
const CAMERA = { eye: [0, 2, 0], target: [0, 2, -1] };
const GATE = { role: 'piece', centre: [0, 2, -6], radius: 3 };

test('objects are added, moved, damaged and removed between frames', async () => {
  const detail = await createDetail([GATE], { damage: { destroyedSeconds: 1 } });
  const states = () => Array.from(detail.update(CAMERA), (state) => GUISES[state]);
  const wall = detail.add({ ...GATE, fate: 'respawn' });
  detail.move(0, [0, 2, -400]);
  expect([wall, states()]).toEqual([1, [expect.stringMatching(/lod[23]/), 'full']]);
  expect([30, 30, 40].map((points) => detail.damage(wall, points))).toEqual(['damage1', 'damage2', 'destroyed']);
  detail.advance(1.5);
  detail.remove(0);
  expect([detail.condition(wall), states()]).toEqual(['invisible', ['dropped', 'dropped']]);
  for (const [call, words] of [
    [() => detail.move(0, [0, 0, 0]), 'index must be that of an object, and cannot be 0'],
    [() => detail.damage(wall, Number.NaN), 'points'],
    [() => detail.add({ ...GATE, group: 2 }), 'no group 2'],
    [() => detail.add({ ...GATE, fate: 'die' }), 'object.fate'],
  ]) {
    expect(call).toThrow(words);
  }
  detail.advance(20);
  expect([detail.add(GATE), states()]).toEqual([0, ['full', 'full']]);
});

test('real frame times lower the detail, and raise it again', async () => {
  const detail = await createDetail([{ ...GATE, centre: [0, 2, -25] }]);
  const run = (frames, timing) => {
    for (let frame = 0; frame < frames; frame++) {
      detail.update(CAMERA, { client: { automatic: true } });
      detail.observe(timing);
    }
    return [detail.bias, detail.update(CAMERA, { client: { automatic: true } })[0]];
  };
  const calm = run(20, { interval: 16.7, work: 5 });
  const busy = run(200, { interval: 70, work: 68 });
  expect([calm[0], busy[0] > 2, busy[1] > calm[1]]).toEqual([0, true, true]);
  expect(run(2000, { interval: 16.7, work: 5 })).toEqual(calm);
});

for (const layout of ['siblings', 'MSFT_lod']) {
  test(`three.js draws one LOD of ${layout}, with hysteresis`, async ({ inThree }, info) => {
    const path = info.outputPath('lods.glb');
    const { meshes } = culleryJson(
      'lod',
      await saved(post(2, [0, -1, 0]), info.outputPath('post.glb')),
      '-o',
      path,
      '--ratios',
      '0.5,0.25',
      '--layout',
      layout === 'siblings' ? layout : 'msft-lod',
    );
    const setCoverage = (json) => Object.assign(json.nodes[0].extras, { MSFT_screencoverage: [0.25, 0.1, 0.01] });
    if (layout === 'MSFT_lod') writeFileSync(path, patched(readFileSync(path), setCoverage));

    const drawn = await inThree(async () => {
      const { switchLods } = await import('cullery/three');
      const { PerspectiveCamera, Scene } = await import('three');
      const { draw, load, newRenderer } = await import('support/frames.js');
      const gltf = await load('/files/lods.glb');
      const scene = new Scene().add(gltf.scene);
      const camera = new PerspectiveCamera(90, 1, 0.1, 1000);
      const renderer = newRenderer(32, 32);
      // The post's sphere has a radius of 1.04 m, so it fills a quarter of the height from 4.2 m.
      const from = (distance) => {
        camera.position.z = distance;
        return draw(renderer, scene, camera).triangles;
      };
      const before = from(3);
      const lods = await switchLods(scene, gltf);
      const triangles = [3, 4.4, 5, 4, 3.5, 20, 500].map(from);
      const copy = gltf.scene.clone().translateZ(-20);
      const copyLods = await switchLods(scene.add(copy), gltf, { model: copy });
      triangles.push(from(3));
      copyLods.dispose();
      scene.remove(copy);
      lods.dispose();
      return { triangles, isRestored: from(3) === before };
    });
    const [full, half, quarter] = meshes[0].triangles;
    expect(drawn).toEqual({
      triangles: [full, full, half, half, full, quarter, layout === 'siblings' ? quarter : 0, full + quarter],
      isRestored: true,
    });
  });
}
