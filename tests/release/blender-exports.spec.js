// Every kind of GLB that Cullery writes, opened in Blender.
import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openInBlender } from '../support/blender.js';
import { cullery } from '../support/command.js';
import { io } from '../support/gltf.js';
import { grid, mergedGrid } from '../support/levels.js';
import { figure, saved } from '../support/models.js';
import { arm, paintedBall } from '../support/props.js';
import { asc } from '../support/terrains.js';

/** The triangles of each mesh node, from the fewest on. Blender also imports the coarse LODs, which are in no scene. */
async function partsOf(path) {
  const cornersOf = (primitive) => (primitive.getIndices() ?? primitive.getAttribute('POSITION')).getCount();
  const meshes = (await io.read(path))
    .getRoot()
    .listNodes()
    .flatMap((node) => node.getMesh() ?? []);
  return meshes
    .map((mesh) => mesh.listPrimitives().reduce((sum, each) => sum + cornersOf(each) / 3, 0))
    .sort((a, b) => a - b);
}

test('each export opens with all its parts', async () => {
  const at = (name) => test.info().outputPath(name);
  writeFileSync(at('field.asc'), asc(40, 40));
  const [body, ball] = [await saved(figure(), at('figure.glb')), await saved(paintedBall(), at('ball.glb'))];
  const commands = {
    culled: ['mask', body],
    swappable: ['mask', body, '--swappable'],
    level: ['rooms', await saved(grid(2, 2, 3), at('grid.glb'))],
    split: ['rooms', await saved(mergedGrid(3, 3), at('merged.glb')), '--generate'],
    lods: ['lod', ball, '--impostors'],
    skinned: ['lod', await saved(arm('skin'), at('skin.glb'))],
    morphed: ['lod', await saved(arm('morph'), at('morph.glb'))],
    siblings: ['lod', ball, '--impostors', '--layout', 'siblings'],
    proxies: ['lod', ball, '--proxies'],
    plants: ['plant', at('field.asc'), '--as', 'plain-glb'],
    models: ['plant', at('field.asc'), '--as', 'models'],
    terrain: ['plant', at('field.asc'), '--as', 'terrain-glb'],
  };
  const files = Object.entries(commands).map(([name, command]) => {
    expect(cullery(...command, '-o', at(`${name}.out.glb`)).stderr, name).toBe('');
    return at(`${name}.out.glb`);
  });
  const opened = openInBlender(files);
  for (const [index, file] of files.entries()) {
    const triangles = opened[index].map(([, count]) => count).sort((a, b) => a - b);
    expect.soft(triangles, file).toEqual(await partsOf(file));
  }
});
