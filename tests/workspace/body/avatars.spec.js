// Avatars as artists have them: finished, in one mesh, on other rigs, and with clips and garments in other files.
import { readFileSync, writeFileSync } from 'node:fs';
import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { maskCharacter } from '../../../pkg/api.node.js';
import { wardrobeOf } from '../../../pkg/three.js';
import {
  avatar,
  CAPPED_TOP,
  leaning,
  masksIn,
  merged,
  SKELETON,
  SKIN,
  savedAsVrm,
  TOP,
} from '../../support/avatars.js';
import { cullery, culleryJson } from '../../support/command.js';
import { Fbx, vector } from '../../support/fbx.js';
import { jsonOf, loadInThree, meshesOf, validationErrors } from '../../support/gltf.js';
import { saved, tube } from '../../support/models.js';

const at = (name) => test.info().outputPath(name);
const mask = (path, ...flags) =>
  culleryJson('mask', path, '-o', at('out.glb'), '--save-masks', at('out.json'), ...flags);
const separate = (top = TOP) => avatar({ Body: { Body_SKIN: SKIN }, Top: { Tops_CLOTH: top } });
const codes = ({ problems }) => problems.map(({ code }) => code);
const nameless = (_, number) => `n${number}`;
/** The first triangle of skin above the collar. */
const NECK = 55 * 48;

test('a finished character passes the check, and masks that cut its neck fail it, with a picture', async () => {
  const path = await saved(separate(CAPPED_TOP), at('capped.glb'));
  const { meshes, atRest } = mask(path, '--check');
  const { 'Top on Body': hidden } = masksIn(at('out.json'));
  expect([meshes[1].fit, hidden.length > 100, Math.max(...hidden) < NECK]).toEqual(['finished', true, true]);
  expect(atRest.changedPercent).toBeLessThan(0.02);

  const file = JSON.parse(readFileSync(at('out.json')));
  file.meshes[0].masks[0].hidden.push(...Array.from({ length: 48 }, (_, index) => NECK + index));
  writeFileSync(at('cut.json'), JSON.stringify(file));
  const flags = [path, '-o', at('out.glb'), '--masks', at('cut.json')];
  const { status, stdout } = cullery('mask', ...flags, '--picture', at('neck.png'), '--json');
  const failed = JSON.parse(stdout);
  expect([status, codes(failed), failed.faults[0].kind]).toEqual([1, ['changed-at-rest'], 'changed']);
  expect(PNG.sync.read(readFileSync(at('neck.png')))).toMatchObject({ width: 640, height: 320 });
  expect(cullery('mask', ...flags, '--check', '--max-change', '5').status).toBe(0);

  expect(mask(path, '--fit', 'top=clipping').meshes[1].fit).toBe('clipping');
  expect(Math.max(...masksIn(at('out.json'))['Top on Body'])).toBeGreaterThanOrEqual(NECK);
});

test('a character with no clothes has nothing to hide, which is no error', async () => {
  const { removed, problems } = mask(await saved(avatar({ Figure: { Paint: SKIN } }), at('bare.glb')), '--check');
  expect([removed, problems]).toEqual([0, [expect.objectContaining({ severity: 'notice', code: 'no-garments' })]]);
});

test('in a VRM with no telling names, the mesh that blinks is skin and what lies over it is not', async () => {
  const meshes = { M0: { X: tube(0.124, 0.2, 1.4, 24, 20) }, M1: { Y: tube(0.12, 1.2, 1.6, 24, 16) } };
  const blinking = (_, vrm) => {
    vrm.blendShapeMaster = { blendShapeGroups: [{ presetName: 'blink', binds: [{ mesh: 1, index: 0 }] }] };
  };
  const report = mask(await savedAsVrm(avatar(meshes), at('avatar.vrm'), 0, blinking), '--method', 'probes');
  expect(report.meshes.map(({ role }) => role)).toEqual(['garment', 'body']);
});

test('skin and clothes in one mesh are masked as separate meshes are, and stay one mesh', async () => {
  mask(await saved(separate(), at('separate.glb')));
  const { 'Top on Body': expected } = masksIn(at('out.json'));
  const path = await saved(merged(), at('merged.glb'));
  const { meshes } = mask(path);
  expect(meshes.map(({ name, partOf, role }) => [name, partOf, role])).toEqual([
    ['Body_SKIN', 'Body', 'body'],
    ['Tops_CLOTH', 'Body', 'garment'],
  ]);
  expect(masksIn(at('out.json'))).toEqual({ 'Tops_CLOTH on Body': expected });

  const [before, after] = [path, at('out.glb')].map((file) => jsonOf(readFileSync(file)));
  expect([after.nodes, after.meshes[0].primitives.length]).toEqual([before.nodes, 2]);
  const whole = (await meshesOf(path)).Body;
  expect((await meshesOf(at('out.glb'))).Body).toEqual(whole.filter((_, triangle) => !expected.includes(triangle)));
  const { meshes: fromApi } = await maskCharacter(path);
  expect(fromApi.map(({ node, hidden }) => [before.nodes[node].name, [...hidden]])).toEqual([['Body', expected]]);
});

test('a garment that is part of a mesh comes off in a swappable model', async () => {
  const { triangles, hidden } = mask(await saved(merged(), at('merged.glb')), '--swappable');
  expect(await validationErrors(at('out.glb'))).toEqual([]);
  const gltf = await loadInThree(at('out.glb'));
  const wardrobe = await wardrobeOf(gltf);
  const shown = (worn) => {
    wardrobe.wear('Tops_CLOTH', worn);
    let count = 0;
    gltf.scene.traverseVisible(({ geometry, layers }) => {
      if (layers.test(layers)) count += (geometry?.index.count ?? 0) / 3;
    });
    return count;
  };
  expect([shown(true), shown(false)]).toEqual([triangles - hidden, SKIN.corners.length / 3]);
});

test('a mesh can be split by hand, and its parts named', async () => {
  const loose = tube(0.2, 0.9, 1.4, 24, 20);
  const path = await saved(avatar({ Body: { A: SKIN, B: loose } }), at('loose.glb'));
  expect(mask(path).meshes).toHaveLength(1);
  const { meshes } = mask(path, '--split', 'Body=material', '--layer', 'B=2');
  expect(meshes.map(({ name, role }) => [name, role])).toEqual([
    ['A', 'body'],
    ['B', 'garment'],
  ]);
});

test('clips from a GLB or a VRMA keep the skin that they bare, and are not exported', async () => {
  const path = await saved(separate(), at('avatar.glb'));
  const found = (...flags) => {
    mask(path, ...flags);
    return masksIn(at('out.json'))['Top on Body'];
  };
  const usual = found();
  const fromGlb = found('--clips', await saved(leaning(), at('lean.glb')));
  expect(fromGlb).not.toEqual(usual);
  expect(jsonOf(readFileSync(at('out.glb'))).animations).toBeUndefined();
  expect(found('--clips', await savedAsVrm(leaning(nameless), at('lean.vrma'), 'animation'))).toEqual(fromGlb);

  const { status, stderr } = cullery(
    'mask',
    path,
    '-o',
    at('out.glb'),
    '--clips',
    await saved(merged(), at('still.glb')),
  );
  expect([status, stderr]).toEqual([2, 'error: still.glb has no animation in it.\n']);
});

test('an FBX with no mesh gives clips', async () => {
  const fbx = new Fbx({ centimetres: 1 });
  const bones = {};
  for (const [bone, parent, offset, name] of SKELETON) {
    const own = { 'Lcl Translation': vector(...offset.map((metres) => metres * 100)) };
    bones[bone] = fbx.node(`mixamorig:${name}`, own, bones[parent] ?? 0, 'LimbNode');
  }
  fbx.take('mixamo.com', [bones.spine, 'Lcl Rotation'], 'Z', [0, 35, 0]);
  writeFileSync(at('lean.fbx'), `${fbx}`);
  const { faults } = mask(await saved(separate(), at('avatar.glb')), '--clips', at('lean.fbx'), '--check');
  expect(faults.map(({ clip }) => clip)).toContain('lean');
});

test('a garment says which bones are unbound, and how far it is from fitting', async () => {
  const body = await saved(avatar({ Body: { Skin: SKIN } }), at('body.glb'));
  const warnings = async (garment) => {
    const { problems } = mask(body, '--method', 'probes', '--garment', await saved(garment, at('top.glb')));
    return problems.map(({ message }) => message).join('\n');
  };
  expect(await warnings(avatar({ Top: { Cloth: TOP } }, (name) => `Outfit:${name}_01`))).toBe('');
  expect(await warnings(avatar({ Top: { Cloth: tube(0.1, 0.9, 1.4, 24, 20) } }))).toMatch(
    /100% .* under the skin, 2.0 cm deep/,
  );

  const ribboned = avatar({ Top: { Cloth: TOP } });
  const [skin] = ribboned.getRoot().listSkins();
  const ribbon = ribboned.createNode('Ribbon');
  const joints = skin.listJoints();
  joints[1].addChild(ribbon);
  for (const joint of joints) skin.removeJoint(joint);
  for (const joint of joints.with(1, ribbon)) skin.addJoint(joint);
  expect(await warnings(ribboned)).toMatch(/100% of top.glb is on bones that the body lacks.*Ribbon \(follows Spine\)/);
});

for (const [bodyVersion, garmentVersion] of [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
]) {
  test(`in three-vrm, a VRM ${garmentVersion} garment on a VRM ${bodyVersion} body keeps MToon and its first-person flag`, async () => {
    const toon = (json, vrm) => {
      const node = json.nodes.length - 1;
      if (garmentVersion === 0) {
        vrm.firstPerson = { meshAnnotations: [{ mesh: 0, firstPersonFlag: 'ThirdPersonOnly' }] };
        vrm.materialProperties = [
          {
            shader: 'VRM/MToon',
            renderQueue: 2000,
            floatProperties: { _ShadeShift: -0.3, _ShadeToony: 0.6, _RimLift: 0.2 },
            vectorProperties: { _ShadeColor: [0.5, 0.25, 1, 1] },
            textureProperties: { _MainTex: 0, _ShadeTexture: 0 },
          },
        ];
      } else {
        vrm.firstPerson = { meshAnnotations: [{ node, type: 'thirdPersonOnly' }] };
        const shading = { shadingShiftFactor: 0.1, shadingToonyFactor: 0.8, parametricRimLiftFactor: 0.2 };
        const shade = { shadeColorFactor: [0.5, 0.25, 1], shadeMultiplyTexture: { index: 0 } };
        json.materials[0].extensions = { VRMC_materials_mtoon: { specVersion: '1.0', ...shading, ...shade } };
        json.extensionsUsed.push('VRMC_materials_mtoon');
      }
    };
    const top = await savedAsVrm(avatar({ Top: { Cloth: TOP } }, nameless), at('top.vrm'), garmentVersion, toon);
    const body = await savedAsVrm(avatar({ Body: { Skin: SKIN } }), at('body.vrm'), bodyVersion);
    const report = culleryJson('mask', body, '-o', at('out.vrm'), '--garment', top, '--method', 'probes');
    expect([report.hidden > 0, codes(report)]).toEqual([true, []]);

    const look = async (path) => {
      // Node decodes no images, so a texture is known by its image's name.
      const named = ({ json }) => ({
        name: 'named',
        loadTexture: async (index) =>
          Object.assign(new Texture(), { name: json.images[json.textures[index].source].name }),
      });
      const loader = new GLTFLoader().register(named).register((parser) => new VRMLoaderPlugin(parser));
      const { vrm } = (await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '')).userData;
      const mesh = vrm.scene.getObjectByName('Top');
      const material = [mesh.material].flat()[0];
      const numbers = [material.shadingShiftFactor, material.shadingToonyFactor, material.parametricRimLiftFactor];
      return {
        isToon: material.isMToonMaterial,
        numbers: [...numbers, ...material.shadeColorFactor.toArray()].map((number) => number.toFixed(3)),
        shade: material.shadeMultiplyTexture.name,
        flag: vrm.firstPerson.meshAnnotations.find(({ meshes }) => meshes.includes(mesh)).type,
      };
    };
    const alone = await look(top);
    expect(alone).toMatchObject({ isToon: true, shade: 'Cloth', flag: 'thirdPersonOnly' });
    expect(await look(at('out.vrm'))).toEqual(alone);
  });
}

test('textures come back as the same triangles on the same garments, however long their names', async () => {
  const long = 'Autumn_Collection_Knitted_Layer_';
  const meshes = {
    Body: { Skin: SKIN },
    [`${long}Short`]: { Wool: TOP },
    [`${long}Long`]: { Silk: tube(0.13, 0.5, 1.2, 24, 20) },
  };
  const path = await saved(avatar(meshes), at('avatar.glb'));
  mask(path, '--textures', at('textures'), '--texture-size', '64');
  const exported = masksIn(at('out.json'));
  expect(Object.keys(exported)).toHaveLength(3);
  expect([codes(mask(path, '--masks', at('textures'))), masksIn(at('out.json'))]).toEqual([[], exported]);

  delete meshes[`${long}Long`];
  const report = mask(await saved(avatar(meshes), at('fewer.glb')), '--masks', at('textures'));
  const short = `${long}Short on Body`;
  expect([codes(report), masksIn(at('out.json'))]).toEqual([
    Array(2).fill('unmatched-mesh'),
    { [short]: exported[short] },
  ]);
});

test('a mask that hides skin far from its garment is warned of, with a count', async () => {
  writeFileSync(at('black.png'), PNG.sync.write({ width: 1, height: 1, data: Buffer.from([0, 0, 0, 255]) }));
  const { problems } = mask(await saved(separate(), at('avatar.glb')), '--masks', at('black.png'));
  expect(problems[0].message).toMatch(/may be for other UVs or another mesh: \d+ of the 3072 triangles/);
});
