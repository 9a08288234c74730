// A planting in three.js, against the same file as GLTFLoader leaves it.
import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { culleryJson } from '../../support/command.js';
import { asc } from '../../support/terrains.js';
import { test } from '../../support/three/page.js';

test('it has the same pixels and shadows for fewer triangles, and far fewer with LODs', async ({ inThree }, info) => {
  writeFileSync(info.outputPath('field.asc'), asc(17, 17));
  const plant = (...args) =>
    culleryJson('plant', info.outputPath('field.asc'), '--size', '70', '--height-range', '0,4', '-o', ...args);
  plant(info.outputPath('plants.glb'));
  plant(info.outputPath('models.glb'), '--as', 'models');

  const found = await inThree(async () => {
    const { createPlanting } = await import('cullery/three');
    const { AmbientLight, DirectionalLight, Mesh, MeshLambertMaterial, PerspectiveCamera, PlaneGeometry, Scene } =
      await import('three');
    const { differing, draw, load, newRenderer } = await import('support/frames.js');
    const [plants, models] = await Promise.all(['plants', 'models'].map((name) => load(`/files/${name}.glb`)));
    plants.scene.traverse((each) => Object.assign(each, { castShadow: true, receiveShadow: true }));
    const sun = Object.assign(new DirectionalLight('white', 2), { castShadow: true });
    sun.position.set(8, 30, 30);
    Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12 });
    const ground = new Mesh(new PlaneGeometry(80, 80).rotateX(-Math.PI / 2), new MeshLambertMaterial());
    const scene = new Scene().add(sun, new AmbientLight(), Object.assign(ground, { receiveShadow: true }));
    const camera = new PerspectiveCamera(50, 1.5, 0.1, 300);
    camera.position.set(0, 6, 8);
    camera.lookAt(0, 2, -4);
    const renderer = newRenderer(150, 100);

    const reference = draw(renderer, scene.add(plants.scene), camera);
    scene.remove(plants.scene);
    const bare = draw(renderer, scene, camera);
    const finest = await createPlanting(scene, plants, { minScreenSize: 0 });
    const culled = draw(renderer, scene, camera);
    const share = finest.drawn / finest.count;
    finest.dispose();
    const withLods = await createPlanting(scene, plants, { models, screenSizes: [1, 0.5, 0.2] });
    const reduced = draw(renderer, scene, camera);
    withLods.dispose();
    const error = await createPlanting(scene, models).catch(({ message }) => message);
    return {
      planted: differing(bare, reference),
      wrong: [differing(culled, reference), differing(draw(renderer, scene, camera), bare)],
      triangles: [reference, culled, reduced].map(({ triangles }) => triangles),
      share,
      error,
    };
  });
  const [whole, culled, reduced] = found.triangles;
  expect(found).toMatchObject({ wrong: [0, 0], error: expect.stringContaining('no instanced meshes') });
  expect([found.planted > 3000, found.share < 0.8, culled < whole * 0.8, reduced < culled * 0.7]).toEqual([
    true,
    true,
    true,
    true,
  ]);
});
