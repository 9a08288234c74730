// Impostors and textured proxies, as three.js draws them with no help.
import { expect } from '@playwright/test';
import { culleryJson } from '../../support/command.js';
import { validationErrors } from '../../support/gltf.js';
import { figure, saved } from '../../support/models.js';
import { paintedBall } from '../../support/props.js';
import { test } from '../../support/three/page.js';

/** For each of some nodes and of three sides: the share of the view that it covers, and the mean colour of each quarter. */
async function views(nodes) {
  const { AmbientLight, DirectionalLight, OrthographicCamera, Scene } = await import('three');
  const { draw, load, newRenderer } = await import('support/frames.js');
  const renderer = newRenderer(48, 48, { alpha: true });
  const all = [];
  for (const [file, name] of nodes) {
    const { parser } = await load(`/files/${file}`);
    const object = await parser.getDependency(
      'node',
      parser.json.nodes.findIndex((node) => node.name === name),
    );
    const sun = new DirectionalLight('white', 3);
    const scene = new Scene().add(object, sun, new AmbientLight('white', 0.2));
    const from = (yaw) => {
      const camera = new OrthographicCamera(-1.2, 1.2, 1.2, -1.2, 0.1, 20);
      camera.position.setFromSphericalCoords(5, Math.PI / 2, yaw);
      camera.lookAt(0, 0, 0);
      sun.position.setFromSphericalCoords(1, Math.PI / 3, yaw + 1);
      const drawn = [...draw(renderer, scene, camera).pixels.entries()].filter(([, pixel]) => pixel >>> 24);
      const quarter = (which) => drawn.filter(([at]) => (at % 48 >= 24) + 2 * (at >= 24 * 48) === which);
      const mean = (pixels, shift) =>
        pixels.reduce((sum, [, pixel]) => sum + ((pixel >> shift) & 255), 0) / pixels.length;
      return {
        covered: drawn.length / 48 ** 2,
        colours: [0, 1, 2, 3].flatMap((which) => [0, 16].map((shift) => mean(quarter(which), shift))),
      };
    };
    all.push([0, 0.5, 2.5].map(from));
  }
  return all;
}

/** Runs `lod` from in.glb to out.glb. */
async function bakedBall(info, flag) {
  const output = info.outputPath('out.glb');
  const { meshes } = culleryJson('lod', await saved(paintedBall(), info.outputPath('in.glb')), '-o', output, flag);
  return { meshes, output };
}

const largestDifference = (a, b) => Math.max(...a.colours.map((value, index) => Math.abs(value - b.colours[index])));

test('an impostor has the outline, the colours and the shading of its model', async ({ inThree }, info) => {
  const { meshes, output } = await bakedBall(info, '--impostors');
  expect([meshes[0].triangles.length, meshes[0].triangles.at(-1), await validationErrors(output)]).toEqual([5, 14, []]);
  const [originals, impostors] = await inThree(views, [
    ['out.glb', 'Barrel'],
    ['out.glb', 'Barrel_LOD4'],
  ]);
  for (const [side, original] of originals.entries()) {
    expect(Math.max(...original.colours) - Math.min(...original.colours)).toBeGreaterThan(120);
    expect(impostors[side].covered / original.covered).toBeCloseTo(0.95, 0.7);
    // The cards to either side stand in front of the one that faces the camera, with views that are 60° off.
    expect(largestDifference(original, impostors[side])).toBeLessThan(50);
  }
});

test('a skinned mesh gets no impostor, and is told why', async ({ browserName: _ }, info) => {
  const model = await saved(figure(), info.outputPath('in.glb'));
  const { problems } = culleryJson('lod', model, '-o', info.outputPath('out.glb'), '--impostors');
  expect(problems.map(({ message }) => message)).toContain('Body has no impostor, since it is skinned or morphed.');
});

test('a block keeps the look of a texture within its faces', async ({ inThree }, info) => {
  const { meshes, output } = await bakedBall(info, '--proxies');
  expect([meshes.map(({ name }) => name), await validationErrors(output)]).toEqual([
    ['Barrel_Block', 'Barrel_Shell'],
    [],
  ]);
  const [originals, blocks] = await inThree(views, [
    ['in.glb', 'Barrel'],
    ['out.glb', 'Barrel_Block'],
  ]);
  expect(largestDifference(originals[0], blocks[0])).toBeLessThan(35);
});
