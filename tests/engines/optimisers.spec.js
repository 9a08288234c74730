// An exported level through gltfpack, with the flags that the manual gives.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { pack } from 'gltfpack';
import { culleryJson } from '../support/command.js';
import { grid } from '../support/levels.js';
import { saved } from '../support/models.js';

test('rooms and portals survive gltfpack', async () => {
  const at = (name) => test.info().outputPath(name);
  const view = ['--eye=1,1.6,3', '--target=9,1.6,3'];
  const before = culleryJson('rooms', await saved(grid(3, 2, 4), at('source.glb')), '-o', at('keep.glb'), ...view);
  const [, flags] = /^gltfpack -i keep.glb -o small.glb (.*)$/m.exec(readFileSync('docs/levels.md', 'utf8'));
  await pack(['-i', at('keep.glb'), '-o', at('small.glb'), ...flags.split(' ')], {
    read: readFileSync,
    write: writeFileSync,
  });
  expect(culleryJson('rooms', at('small.glb'), ...view)).toEqual(before);
  expect(before).toMatchObject({ rooms: 6, portals: 7, objects: 24 });
});
