// cullery/three's room culling: every frame has the pixels that three.js draws without it, for fewer draws.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { culleryJson } from '../../support/command.js';
import { jsonOf, patched } from '../../support/gltf.js';
import { grid } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { test } from '../../support/three/page.js';

test.beforeEach(async ({ browserName: _ }, info) => {
  culleryJson(
    'rooms',
    await saved(grid(4, 4, 5), info.outputPath('grid.glb')),
    '--sidecar',
    info.outputPath('grid.culling'),
  );
});

function expectSameAndCheaper({ wrongPixels, colours, ...sums }, measure, share) {
  expect({ wrongPixels, isBlank: colours < 5 }).toEqual({ wrongPixels: 0, isBlank: false });
  expect(sums[measure][0]).toBeLessThan(sums[measure][1] * share);
}

test('shadows of a sun, a spot and a lamp stay, with walls that let light through', async ({ inThree }) => {
  const sums = await inThree(async () => {
    const { DirectionalLight, PointLight, SpotLight } = await import('three');
    const { scene, gltf, anywhere, compare } = await (await import('support/grid.js')).openGrid();
    gltf.scene.traverse((each) => {
      if (each.name.includes('masonry')) each.castShadow = each.id % 2 === 0;
    });
    const lights = [new DirectionalLight('white', 1), new SpotLight('red', 60, 0, 1), new PointLight('green', 30, 15)];
    Object.assign(lights[0].shadow.camera, { left: -20, right: 20, top: 20, bottom: -20 });
    return compare(18, (frame) => {
      // The lights come one by one, and the last into the level's own tree.
      if (frame < 3) (frame === 2 ? gltf.scene : scene).add(lights[frame], lights[frame].target ?? lights[frame]);
      for (const light of lights) {
        light.castShadow = true;
        light.shadow.mapSize.setScalar(128);
        light.position.copy(anywhere());
        light.target?.position.copy(anywhere()).setY(0);
      }
      lights[0].position.y += 6;
    });
  });
  expectSameAndCheaper(sums, 'calls', 0.6);
});

test('a shadow map that is kept holds every caster', async ({ inThree }) => {
  const calls = await inThree(async () => {
    const { PointLight } = await import('three');
    const { draw } = await import('support/frames.js');
    const { scene, camera, culling, renderer, anywhere } = await (await import('support/grid.js')).openGrid();
    const light = Object.assign(new PointLight(), { castShadow: true });
    light.position.copy(anywhere());
    camera.position.copy(anywhere());
    scene.add(light);
    return [true, false].map((enabled) => {
      culling.enabled = enabled;
      light.shadow.autoUpdate = true;
      draw(renderer, scene, camera);
      // With culling, the map that was just drawn lacks casters, and is drawn once more unasked.
      Object.assign(light.shadow, { autoUpdate: false, needsUpdate: !enabled });
      return draw(renderer, scene, camera).calls - draw(renderer, scene, camera).calls;
    });
  });
  expect([calls[0], calls[0] > 50]).toEqual([calls[1], true]);
});

test('a level that is placed anywhere, whose own meshes move unannounced, loses nothing', async ({ inThree }) => {
  const sums = await inThree(async () => {
    const { BoxGeometry, Mesh, MeshNormalMaterial } = await import('three');
    const { scene, gltf, camera, culling, between, anywhere, compare } = await (
      await import('support/grid.js')
    ).openGrid();
    const barrels = gltf.scene.getObjectsByProperty('isMesh', true).filter(({ name }) => name.includes('barrel'));
    const crates = Array.from({ length: 40 }, () => new Mesh(new BoxGeometry(3, 0.3, 0.3), new MeshNormalMaterial()));
    scene.add(...crates);
    for (const crate of crates) culling.add(crate);
    for (const barrel of barrels) barrel.material = crates[0].material;
    gltf.scene.scale.set(2, 1.5, 2);
    gltf.scene.position.set(300, -20, 70);
    gltf.scene.updateMatrixWorld();
    return compare(24, (frame) => {
      if (frame % 6 === 5) gltf.scene.rotateY(between(0, 7)).updateMatrixWorld();
      camera.position.copy(anywhere());
      for (const crate of crates) crate.position.copy(anywhere());
      const ahead = camera.position.clone().addScaledVector(camera.getWorldDirection(anywhere()), 0.9);
      barrels[frame].position.copy(barrels[frame].parent.worldToLocal(ahead));
    });
  });
  expectSameAndCheaper(sums, 'calls', 0.5);
});

test('the instances of an InstancedMesh and a BatchedMesh are culled one by one, and left as they were', async ({
  inThree,
}) => {
  const { sums, isUntouched } = await inThree(async () => {
    const { BatchedMesh, Color, InstancedMesh, Matrix4, MeshLambertMaterial, PointLight, SphereGeometry } =
      await import('three');
    const { scene, culling, between, anywhere, compare } = await (await import('support/grid.js')).openGrid();
    const ball = new SphereGeometry(0.2);
    const instanced = new InstancedMesh(ball, new MeshLambertMaterial(), 60);
    const batched = new BatchedMesh(60, 1000, 3000, new MeshLambertMaterial());
    const geometry = batched.addGeometry(ball);
    const place = (mesh, index) => mesh.setMatrixAt(index, new Matrix4().setPosition(anywhere()));
    for (let index = 0; index < 60; index++) {
      batched.addInstance(geometry);
      for (const mesh of [instanced, batched]) {
        place(mesh, index);
        mesh.setColorAt(index, new Color().setHSL(between(0, 1), 1, 0.5));
      }
    }
    // As a glTF file may hold them.
    const { array, itemSize, constructor: Attribute } = instanced.instanceColor;
    instanced.instanceColor = new Attribute(
      Uint8Array.from(array, (part) => part * 255),
      itemSize,
      true,
    );
    batched.setVisibleAt(3, false).deleteInstance(4);
    const light = Object.assign(new PointLight('white', 30, 8), { castShadow: true });
    light.shadow.mapSize.setScalar(128);
    for (const mesh of [instanced, batched]) {
      scene.add(light, Object.assign(mesh, { castShadow: true, frustumCulled: false }));
      culling.add(mesh);
    }
    const { instanceMatrix, instanceColor } = instanced;
    const sums = compare(10, (frame) => {
      light.position.copy(anywhere());
      for (const mesh of [instanced, batched]) place(mesh, 10 + frame);
      instanceMatrix.needsUpdate = true;
    });
    const isUntouched = [
      instanced.instanceMatrix === instanceMatrix &&
        instanced.instanceColor === instanceColor &&
        instanced.count === 60,
      [2, 3, 5].map((index) => batched.getVisibleAt(index)).join() === 'true,false,true',
    ];
    return { sums, isUntouched };
  });
  expectSameAndCheaper(sums, 'triangles', 0.35);
  expect(isUntouched).toEqual([true, true]);
});

test('a mirror, two eyes, an orthographic camera and reversed depth lose nothing', async ({ inThree }) => {
  const all = await inThree(async () => {
    const {
      ArrayCamera,
      BoxGeometry,
      InstancedMesh,
      Matrix4,
      MeshNormalMaterial,
      OrthographicCamera,
      PlaneGeometry,
      PointLight,
      Vector4,
    } = await import('three');
    const { Reflector } = await import('three/addons/objects/Reflector.js');
    const { openGrid } = await import('support/grid.js');
    const furnished = async (options) => {
      const world = await openGrid(options);
      const cubes = new InstancedMesh(new BoxGeometry(0.3, 0.3, 0.3), new MeshNormalMaterial(), 400);
      for (let index = 0; index < 400; index++) cubes.setMatrixAt(index, new Matrix4().setPosition(world.anywhere()));
      // It comes after the mirror, and a shadow map needs more of it than the camera does.
      world.scene.add(Object.assign(cubes, { castShadow: true, renderOrder: 1 }));
      world.culling.add(cubes);
      return world;
    };

    const world = await furnished();
    const { scene, camera, compare } = world;
    const mirror = new Reflector(new PlaneGeometry(2, 2), { textureWidth: 128, textureHeight: 128, multisample: 0 });
    const lamp = Object.assign(new PointLight('white', 20, 4), { castShadow: true });
    lamp.shadow.mapSize.setScalar(64);
    scene.add(mirror, lamp);
    const mirrored = compare(8, () => {
      mirror.position.copy(camera.position).addScaledVector(camera.getWorldDirection(mirror.up.clone()), 0.5);
      lamp.position.copy(camera.position);
      mirror.lookAt(camera.position);
      mirror.rotateY(0.3);
    });
    scene.remove(mirror, lamp);

    const eyes = [0, 80].map((x) => Object.assign(camera.clone(), { viewport: new Vector4(x, 0, 80, 90) }));
    world.camera = new ArrayCamera(eyes);
    const stereo = compare(6, () => {
      for (const [side, eye] of eyes.entries()) {
        eye.position.copy(world.camera.position);
        eye.quaternion.copy(world.camera.quaternion);
        eye
          .translateX(side * 0.07)
          .rotateY(-side)
          .updateMatrixWorld();
      }
    });
    world.camera = new OrthographicCamera(-0.5, 0.5, 0.3, -0.3, 0, 50);
    const orthographic = compare(12);
    return [mirrored, stereo, orthographic, (await furnished({ reversedDepthBuffer: true })).compare(6)];
  });
  for (const [index, sums] of all.entries()) expectSameAndCheaper(sums, 'triangles', index === 0 ? 1 : 0.7);
});

test('it follows changing vertices, replaced buffers and a moved level, and outlives a broken frame', async ({
  inThree,
}) => {
  const { sums, isRestored } = await inThree(async () => {
    const { BoxGeometry, InstancedBufferAttribute, InstancedMesh, Matrix4, Mesh, MeshNormalMaterial } = await import(
      'three'
    );
    const { scene, gltf, camera, culling, renderer, anywhere, compare } = await (
      await import('support/grid.js')
    ).openGrid();
    const rope = new Mesh(new BoxGeometry(0.2, 0.2, 0.2), new MeshNormalMaterial());
    const cubes = new InstancedMesh(rope.geometry.clone(), rope.material, 300);
    const scatter = () => {
      cubes.instanceMatrix = new InstancedBufferAttribute(new Float32Array(300 * 16), 16);
      for (let index = 0; index < 300; index++) cubes.setMatrixAt(index, new Matrix4().setPosition(anywhere()));
    };
    scatter();
    scene.add(rope, Object.assign(cubes, { frustumCulled: false }));
    culling.add(rope);
    culling.add(cubes);
    scene.traverse(({ layers }) => layers.enable(1));
    camera.layers.set(1);

    rope.frustumCulled = false;
    rope.onBeforeRender = () => {
      throw new Error('Broken');
    };
    await Promise.resolve()
      .then(() => renderer.render(scene, camera))
      .catch(() => {});
    Object.assign(rope, { frustumCulled: true, onBeforeRender() {} });
    const isRestored = cubes.count === 300;
    renderer.render(
      scene,
      Object.assign(camera.clone(), { projectionMatrix: new Matrix4().multiplyScalar(Number.NaN) }),
    );

    const sums = compare(12, (frame) => {
      if (frame % 4 === 1) scatter();
      if (frame % 4 === 3) gltf.scene.translateX(frame < 5 ? 6 : -6).updateMatrixWorld();
      camera.position.copy(anywhere());
      const ahead = camera.position.clone().addScaledVector(camera.getWorldDirection(anywhere()), 0.5);
      const { position } = new BoxGeometry(0.2, 0.2, 0.2).translate(...ahead).attributes;
      rope.geometry.attributes.position.copy(position).needsUpdate = true;
      rope.geometry.computeBoundingSphere();
    });
    return { sums, isRestored };
  });
  expectSameAndCheaper(sums, 'triangles', 0.4);
  expect(isRestored).toBe(true);
});

test("it leaves the user's flags, hooks and ray casts alone, and disposes without a trace", async ({ inThree }) => {
  const found = await inThree(async () => {
    const { cullRooms } = await import('cullery/three');
    const { Raycaster, Scene, Vector3 } = await import('three');
    const { draw, load } = await import('support/frames.js');
    const { camera, renderer } = await (await import('support/grid.js')).openGrid();
    const gltf = await load('/files/grid.glb');
    const scene = new Scene().add(gltf.scene);
    let heard = 0;
    scene.onBeforeRender = () => heard++;
    const near = scene.getObjectByName('r0_0_masonry');
    const far = scene.getObjectByName('r3_3_masonry');
    far.layers.enable(4);
    const state = () => {
      const all = [scene.onBeforeRender.toString()];
      scene.traverse((each) => all.push([each.visible, each.layers.mask, Object.hasOwn(each, 'intersectsFrustum')]));
      return JSON.stringify(all);
    };
    camera.position.set(1, 1.6, 1);
    camera.lookAt(24, 1.6, 24);
    const before = state();
    const unculled = draw(renderer, scene, camera).calls;

    const culling = await cullRooms(scene, gltf, await (await fetch('/files/grid.culling')).blob());
    for (const index of culling.portals.keys()) culling.setOpen(index, false);
    const shut = draw(renderer, scene, camera).calls;
    near.visible = false;
    const hidden = shut - draw(renderer, scene, camera).calls;
    const staysHidden = !near.visible;
    near.visible = true;
    const hit = new Raycaster(new Vector3(21, 2.8, 21), new Vector3(1, 0, 0)).intersectObject(scene)[0].object === far;
    const rooms = [culling.visibleRooms(), culling.roomAt(camera.position), culling.portals[0].open];
    culling.dispose();
    culling.dispose();
    const isRestored = state() === before && draw(renderer, scene, camera).calls === unculled;

    const errors = [];
    const other = await load('/pkg/manual/walk/keep.glb');
    for (const args of [
      [gltf.scene, gltf],
      [scene, gltf.scene],
      [scene, gltf, '/pkg/three.js'],
      [scene, gltf, '/pkg/manual/walk/keep.culling'],
      [scene, other, '/tests/fixtures/sidecar-1/two-rooms.culling'],
      [scene, other, '/none'],
    ]) {
      await cullRooms(...args).catch(({ message }) => errors.push(message));
    }
    return { few: shut <= 5 && unculled > 50, hidden, staysHidden, hit, rooms, heard, isRestored, errors };
  });
  expect(found).toEqual({
    few: true,
    hidden: 1,
    staysHidden: true,
    hit: true,
    rooms: [['r0_0'], 'r0_0', false],
    heard: 4,
    isRestored: true,
    errors: [
      /^scene must be/,
      /^gltf must be/,
      /not a sidecar/,
      /of another file/,
      /knows 6 of this one's/,
      /none cannot be read/,
    ].map(expect.stringMatching),
  });
});

test("a node in no scene that names the scene's roots as its children takes none away", async ({ inThree }, info) => {
  const path = info.outputPath('grid.glb');
  const { nodes: children } = jsonOf(readFileSync(path)).scenes[0];
  writeFileSync(
    path,
    patched(readFileSync(path), ({ nodes }) => nodes.push({ name: 'tmpParent', children })),
  );
  culleryJson('rooms', path, '--sidecar', info.outputPath('grid.culling'));
  const roots = await inThree(
    async () => (await (await import('support/grid.js')).openGrid()).gltf.scene.children.length,
  );
  expect(roots).toBe(children.length);
});
