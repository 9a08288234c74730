// FBX and OBJ, as Blender exports the built-in samples and as other programs write them.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { modelsAmong } from '../../web/src/jobs/paths.ts';
import { cullery, culleryJson } from '../support/command.js';
import { converted } from '../support/converting.js';
import { Fbx, vector } from '../support/fbx.js';
import { io, jsonOf, validationErrors } from '../support/gltf.js';
import { area, pivots, posedBounds, worstGap } from '../support/measures.js';

const at = (name) => test.info().outputPath(name);
const fixture = (name) => `tests/fixtures/blender/${name}`;
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 4));
const SQUARE = [
  [0, 0, 0],
  [1, 0, 0],
  [1, 1, 0],
  [0, 1, 0],
];
const UVS = SQUARE.map(([u, v]) => [u, v]);
const OBJ = `mtllib my kit.mtl\no Sign\n${SQUARE.map((point) => `v ${point.join(' ')}`).join('\n')}\nvt 0 0\nvt 1 1\nusemtl Paint\nf 1/1 2/1 3/2 4/2\n`;

function file(name, content) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), content instanceof Fbx ? String(content) : content);
  return at(name);
}

const png = (...texels) => PNG.sync.write({ width: texels.length, height: 1, data: Buffer.from(texels.flat()) });
const texelsOf = (texture) => [...PNG.sync.read(Buffer.from(texture.getImage())).data];
const messagesOf = (path) => culleryJson('inspect', path).problems.map(({ message }) => message);

/** The valid GLB that a file is read as. */
async function read(path) {
  const glb = await converted(path);
  expect(await validationErrors(glb)).toEqual([]);
  const root = (await io.read(glb)).getRoot();
  return { glb, root, primitives: root.listMeshes().flatMap((mesh) => mesh.listPrimitives()) };
}

test("Blender's character moves as its GLB does, and loses as much to its clothes", async () => {
  const { glb, root } = await read(fixture('character.fbx'));
  const twin = fixture('character.glb');
  const bounds = await posedBounds(glb);
  expect(Object.keys(bounds)).toContain('Shirt 0.5 s into Walk');
  expect(worstGap(await posedBounds(twin), bounds)).toBeLessThan(1e-3);
  expect(
    root
      .listNodes()
      .flatMap((node) => node.getScale())
      .every((scale) => Math.abs(scale - 1) < 1e-3),
  ).toBe(true);
  const shapes = (path) => jsonOf(readFileSync(path)).meshes.map(({ extras }) => extras.targetNames);
  expect(shapes(glb)).toEqual(shapes(twin));

  const hidden = {};
  for (const kind of ['glb', 'fbx', 'obj']) {
    culleryJson('mask', fixture(`character.${kind}`), '-o', at('out.glb'), '--method', 'probes');
    hidden[kind] = (await area(twin)) - (await area(at('out.glb')));
  }
  expect(hidden.glb).toBeGreaterThan(0.3);
  for (const kind of ['fbx', 'obj']) expect(Math.abs(hidden[kind] / hidden.glb - 1), kind).toBeLessThan(0.02);
});

test("a mask's PNG lines up with the FBX's own UVs and slots, as another importer reads them", async () => {
  const flags = ['--method', 'probes', '--textures', at('masks'), '--texture-rule', 'centroid'];
  const { textures } = culleryJson('mask', fixture('character.fbx'), '-o', at('out.glb'), ...flags);
  const { geometry, material } = new FBXLoader()
    .parse(new Uint8Array(readFileSync(fixture('character.fbx'))).buffer)
    .getObjectByName('Body');
  const sheets = textures.filter(({ file }) => file.split('.')[1] === 'Body');
  expect(sheets.length).toBeGreaterThan(1);
  for (const { file, hidden, left } of sheets) {
    const { width, data } = PNG.sync.read(readFileSync(at(`masks/${file}`)));
    const slot = [material].flat().findIndex(({ name }) => name === file.split('.')[2]);
    const whole = { start: 0, count: geometry.attributes.uv.count, materialIndex: 0 };
    const groups = (material.length ? geometry.groups : [whole]).filter(({ materialIndex }) => materialIndex === slot);
    const corners = groups.flatMap(({ start, count }) =>
      Array.from({ length: count / 3 }, (_, each) => start + 3 * each),
    );
    const mean = (corner, axis) =>
      [0, 1, 2].reduce((sum, k) => sum + geometry.attributes.uv.getComponent(corner + k, axis), 0) / 3;
    // In Unity, v runs up from the bottom row.
    const isBlack = (corner) =>
      data[4 * (Math.floor((1 - mean(corner, 1)) * width) * width + Math.floor(mean(corner, 0) * width))] === 0;
    expect(corners.filter(isBlack), file).toHaveLength(hidden - left.length);
  }
});

test("Blender's level keeps its rooms, portals and pivots", async () => {
  const survey = (kind) =>
    cullery('rooms', fixture(`dungeon.${kind}`), '--eye', '0,1.6,0', '--target', '0,1.6,-9', '--json').stdout;
  const [twin, own] = ['glb', 'fbx'].map((kind) => JSON.parse(survey(kind)));
  expect([own.rooms, own.portals, own.view.visibleRooms.length > 0]).toEqual([13, 14, true]);
  // The cut has no walls, so it has openings everywhere.
  expect({ ...own, problems: [] }).toEqual({ ...twin, problems: [] });
  expect(
    worstGap(await pivots((await read(fixture('dungeon.fbx'))).glb), await pivots(fixture('dungeon.glb'))),
  ).toBeLessThan(1e-4);
});

test('units, axes and pivots are honoured, and copies share a mesh', async () => {
  const fbx = new Fbx({ centimetres: 2.54, isZUp: true });
  const offset = { GeometricTranslation: vector(0, 0, 50), GeometricScaling: vector(-1, 1, 1) };
  const crate = fbx.mesh(
    fbx.node('Crate', { ...offset, 'Lcl Translation': vector(100, 200, 0) }),
    SQUARE.map((point) => point.map((part) => part * 100)),
    [[0, 1, 2, 3]],
  );
  fbx.link(crate, fbx.node('Copy', offset));
  const hinged = {
    RotationPivot: vector(100, 0, 0),
    ScalingPivot: vector(100, 0, 0),
    'Lcl Rotation': vector(0, 0, 90),
  };
  fbx.link(crate, fbx.node('Door', { ...hinged, role: ['KString', 'sign'], hp: ['int', 40] }));

  const { glb, root, primitives } = await read(file('yard.FBX', fbx));
  expect(await pivots(glb)).toEqual({ Crate: near([2.54, 0, -5.08]), Copy: near([0, 0, 0]), Door: near([2.54, 0, 0]) });
  expect(await posedBounds(glb)).toMatchObject({
    'Crate at rest': near([0, 1.27, -7.62, 2.54, 1.27, -5.08]),
    'Door at rest': near([0, 0, 0, 2.54, 0, 2.54]),
  });
  expect(root.listMeshes()).toHaveLength(2);
  expect(root.listNodes().at(-1).getExtras()).toEqual({ role: 'sign', hp: 40 });
  // Mirrored, its faces still look the way of its normals.
  const [a, b, c] = [0, 1, 2].map((corner) =>
    primitives[0].getAttribute('POSITION').getElement(primitives[0].getIndices().getScalar(corner), []),
  );
  const turn = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  expect(turn * primitives[0].getAttribute('NORMAL').getElement(0, [])[2]).toBeGreaterThan(0);
});

test('UV sets, colours, slots, shapes, skins and takes are kept, and the rest is listed', async () => {
  const fbx = new Fbx();
  const node = fbx.node('Cape');
  const bone = fbx.node('Spine', {}, 0, 'LimbNode');
  const uvs = { First: UVS, Light: UVS.map(([u, v]) => [u / 2, v / 4]), Third: UVS.map(([u]) => [u, 0.25]) };
  const mesh = fbx.mesh(
    node,
    SQUARE,
    [
      [0, 1, 2],
      [0, 2, 3],
    ],
    { uvs, colours: SQUARE.map(() => [0.5, 1, 0, 1]), slots: [1, 0] },
  );
  fbx.material(node, 'Lining', {
    DiffuseColor: ['Color', 1, 0, 0],
    TransparencyFactor: ['Number', 1],
    TransparentColor: ['Color', 0.25, 0.25, 0.25],
  });
  const cloth = fbx.material(node, 'Cloth');
  const own = { UVSet: ['KString', 'Light'], Scaling: vector(2, 2, 1) };
  fbx.texture(cloth, 'DiffuseColor', 'C:\\art\\lace.png', { content: png([9, 9, 9, 255], [9, 9, 9, 0]), own });
  fbx.texture(cloth, 'SpecularColor', 'shine.png');
  fbx.take(
    'Gust',
    [fbx.blendshape(mesh, 'Flare', 25, [0, 0, 0.1], [0, 0, 1]), 'DeformPercent'],
    'DeformPercent',
    [0, 100],
  );
  fbx.skin(mesh, bone, [2, 3]);
  fbx.take('Rise', [bone, 'Lcl Translation'], 'Y', [0, 2]);
  fbx.add('NodeAttribute', '', 'Light', '', fbx.node('Lamp', {}, 0, 'Light'));

  const path = file('cape.fbx', fbx);
  const glb = await converted(path);
  const root = (await io.read(glb)).getRoot();
  const [first, second] = root.listMeshes()[0].listPrimitives();
  expect([first, second].map((each) => each.getMaterial().getName())).toEqual(['Cloth', 'Lining']);
  const third = (name) => first.getAttribute(name).getElement(2, []);
  expect(['TEXCOORD_0', 'TEXCOORD_1', 'TEXCOORD_2', 'COLOR_1'].map(third)).toEqual([
    [1, 0],
    [0.5, 0.75],
    [1, 0.75],
    near([0.21404, 1, 0, 1]),
  ]);
  const picture = first.getMaterial().getBaseColorTextureInfo();
  const transform = picture.getExtension('KHR_texture_transform');
  expect([
    first.getMaterial().getAlphaMode(),
    picture.getTexCoord(),
    transform.getScale(),
    transform.getOffset(),
  ]).toEqual(['MASK', 1, [2, 2], [0, -1]]);
  expect([second.getMaterial().getAlphaMode(), second.getMaterial().getBaseColorFactor()]).toEqual([
    'BLEND',
    [1, 0, 0, 0.75],
  ]);
  expect(await posedBounds(glb)).toMatchObject({
    'Cape at rest': near([0, 0, 0, 1, 1, 0.25]),
    'Cape 0.5 s into Gust': near([0, 0, 0, 1, 1, 0.5]),
    'Cape 0.5 s into Rise': near([0, 0, 0, 1, 2, 0.25]),
  });
  expect(await validationErrors(glb)).toEqual([]);
  const lost =
    'cape.fbx was read without: in-between shapes (Flare); lights (Lamp); textures for gloss, metal, bump or upper layers (shine.png).';
  expect(messagesOf(path)).toEqual([lost]);
  const dressed = culleryJson(
    'mask',
    fixture('character.glb'),
    '--garment',
    path,
    '-o',
    at('out.glb'),
    '--method',
    'probes',
  );
  expect(dressed.problems.map(({ message }) => message)).toContain(lost);
});

test('textures are found where Unity finds them, and only images are taken', async () => {
  const fbx = new Fbx();
  const node = fbx.node('Card');
  fbx.mesh(node, SQUARE, [[0, 1, 2, 3]], { uvs: { First: UVS } });
  const paths = ['..\\..\\wip\\Skin.psd', 'D:\\art\\bark.TGA', 'notes.txt', '/home/artist/gone 100%.png'];
  for (const path of paths) fbx.texture(fbx.material(node, path), 'DiffuseColor', path);
  file('texture/body/Skin.png', png([1, 2, 3, 255]));
  file('FBX/maps/Bark.tga', Buffer.from([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 30, 20, 10]));
  file('FBX/notes.txt', 'private');
  const path = file('FBX/card.fbx', fbx);

  const glb = await converted(path);
  const images = jsonOf(readFileSync(glb)).images.map(({ uri, mimeType }) => uri ?? mimeType);
  expect(images).toEqual(['image/png', 'image/png', 'notes.txt', 'gone%20100%25.png']);
  expect(messagesOf(path).map((message) => message.match(/texture (.*) did not come/)[1])).toEqual([
    'notes.txt',
    'gone 100%.png',
  ]);
  expect(readFileSync(glb).includes('private')).toBe(false);
});

test('an OBJ takes its materials from its MTL, however it was saved', async () => {
  const mtl = 'newmtl Paint\nKd 0.5 0.5 0.5\nmap_Kd maps\\red paint.png\nmap_d holes.png\n';
  file('maps/red paint.png', png([200, 0, 0, 255]));
  file('holes.png', png([255, 255, 255, 255], [0, 0, 0, 255]));
  expect(messagesOf(file('sign.obj', OBJ))).toEqual([
    'sign.obj was read without: materials whose file did not come with it (my kit.mtl).',
  ]);

  file('My Kit.MTL', mtl);
  const { glb, primitives } = await read(at('sign.obj'));
  const material = primitives[0].getMaterial();
  expect([material.getName(), material.getAlphaMode(), material.getBaseColorFactor()]).toEqual([
    'Paint',
    'MASK',
    [1, 1, 1, 1],
  ]);
  expect(texelsOf(material.getBaseColorTexture())).toEqual([200, 0, 0, 255, 200, 0, 0, 0]);

  const clean = readFileSync(glb);
  const ways = [
    (text) => `\ufeff${text}`,
    (text) => text.replaceAll('\n', '\r\n'),
    (text) => `# Sign\n\n${text.replaceAll('\n', ' \n\n\t').trim()}`,
  ];
  for (const saved of ways) {
    file('My Kit.MTL', saved(mtl));
    expect(readFileSync(await converted(file('sign.obj', saved(OBJ)))).equals(clean), String(saved)).toBe(true);
  }
  // Renamed together, and with a face that has no UVs and a vertex colour.
  file('post.mtl', mtl);
  const post = await read(
    file('post.obj', `${OBJ.replace('my kit', 'old').replace(/^v .*/gm, '$& 1 0 0')}f -1 -3 -4\n`),
  );
  expect([texelsOf(post.primitives[0].getMaterial().getBaseColorTexture()).length, messagesOf(at('post.obj'))]).toEqual(
    [8, []],
  );
  expect(post.primitives[0].getAttribute('COLOR_1').getElement(0, [])).toEqual([1, 0, 0, 1]);
});

test('an opacity texture makes cloth sheer or cuts it, and namesakes stay apart', async () => {
  const fbx = new Fbx();
  const node = fbx.node('Tights', { Visibility: ['Visibility', 0] });
  fbx.mesh(node, SQUARE, [[0, 1, 2, 3]], { uvs: { First: UVS } });
  const cases = { BLEND: [90, 150, 0], MASK: [255, 255, 100, 0], OPAQUE: [255] };
  for (const [mode, alphas] of Object.entries(cases)) {
    const material = fbx.material(node, mode);
    const content = png(...alphas.map((alpha) => [9, 9, 9, alpha]));
    for (const slot of ['EmissiveColor', 'DiffuseColor', 'TransparencyFactor'])
      fbx.texture(material, slot, `D:\\${mode}\\cloth.png`, { content });
  }
  const bare = fbx.material(node, 'OPAQUE');
  fbx.texture(bare, 'DiffuseColor', 'colour.png', { content: png([1, 2, 3, 255]) });
  fbx.texture(bare, 'TransparentColor', 'gone.png');
  const materials = (await read(file('tights.fbx', fbx))).root.listMaterials();
  expect(materials.map((each) => each.getAlphaMode())).toEqual(materials.map((each) => each.getName()));
  expect(texelsOf(materials[3].getBaseColorTexture())).toEqual([1, 2, 3, 255]);
  expect(messagesOf(at('tights.fbx'))).toEqual([
    'tights.fbx was read without: opacity maps that did not come with it (gone.png); the hiding of meshes (Tights).',
  ]);
});

test('a take ends where it says, though its curves go on', async () => {
  const fbx = new Fbx();
  const node = fbx.node('Lift');
  fbx.mesh(node, SQUARE, [[0, 1, 2, 3]]);
  fbx.take('Part', [node, 'Lcl Translation'], 'Y', [0, 1, 2, 3, 4], [1.5, 3.5]);
  const [sampler] = (await read(file('lift.fbx', fbx))).root.listAnimations()[0].listSamplers();
  const ends = (accessor) => [0, accessor.getCount() - 1].flatMap((key) => accessor.getElement(key, []));
  expect([ends(sampler.getInput()), ends(sampler.getOutput())]).toEqual([
    [0, 2],
    [0, 1.5, 0, 0, 3.5, 0],
  ]);
});

test("an OBJ's groups, an MTL that it does not name, and one that is damaged", async () => {
  const path = file(
    'pair.obj',
    `${OBJ.replace(/mtllib.*/, '').replace('usemtl', 'g Body\nusemtl')}g Shirt\nf 1/1 2/1 3/2\n`,
  );
  file('paint.png', png([1, 2, 3, 255]));
  file('pair.mtl', 'newmtl Paint\nTr 0.75\nmap_Kd -s 4 2 1 paint.png\n');
  const { root } = await read(path);
  const [material] = root.listMaterials();
  expect(root.listNodes().map((node) => node.getName())).toEqual(['Body', 'Shirt']);
  expect([
    material.getAlpha(),
    material.getBaseColorTextureInfo().getExtension('KHR_texture_transform').getScale(),
  ]).toEqual([0.25, [4, 2]]);
  file('pair.mtl', 'newmtl \nKd 1 1 1\n');
  expect(messagesOf(path)).toEqual(['pair.obj was read without: materials, since their file is damaged.']);
});

test('of a pack in several formats, each model is taken once', () => {
  const paths = [
    'fbx/Wall.fbx',
    'obj/wall.obj',
    'gltf/wall.gltf.glb',
    'fbx/door.fbx',
    'obj/door.obj',
    'obj/door.mtl',
    'a/x.obj',
    'b/x.obj',
  ];
  expect(modelsAmong(paths.map((path) => ({ path }))).map(({ path }) => path)).toEqual([
    'gltf/wall.gltf.glb',
    'fbx/door.fbx',
    'a/x.obj',
    'b/x.obj',
  ]);
});

test('the other commands take them too', async () => {
  const { meshes } = culleryJson('lod', fixture('character.obj'), '-o', at('out.glb'), '--ratios', '0.5');
  expect([meshes.length, await validationErrors(at('out.glb'))]).toEqual([3, []]);
  copyFileSync(fixture('character.fbx'), at('scarecrow.fbx'));
  file('field.asc', `ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 60\n1 1\n1 2\n`);
  culleryJson('plant', at('field.asc'), '-o', at('out.csv'), '--models', at('scarecrow.fbx'));
  expect(readFileSync(at('out.csv'), 'utf8')).toMatch(/^scarecrow,/im);
});

test('a damaged or mistaken file is explained', async () => {
  const whole = readFileSync(fixture('character.fbx'));
  const moving = new Fbx();
  moving.take('Wave', [moving.node('Arm', {}, 0, 'LimbNode'), 'Lcl Rotation'], 'X', [0, 90]);
  const cases = [
    ['cut.fbx', whole.subarray(0, whole.length / 2), 'is damaged: it is cut short'],
    ['empty.fbx', '', 'is empty'],
    ['pointer.fbx', 'version https://git-lfs.github.com/spec/v1\n', 'is a Git LFS pointer'],
    ['page.fbx', '<!doctype html><p>Sign in</p>', 'is a web page'],
    ['wave.fbx', moving, 'holds animation but no mesh'],
    ['cloud.obj', 'v 0 0 0\nv 1 0 0\n', 'has no mesh with faces'],
    ['compiled.obj', Buffer.from([0x64, 0x86, 3, 0, 0, 0, 255, 254]), /is damaged|has no mesh/],
    ['beyond.obj', 'o Lid\nv 0 0 0\nv 1 0 0\nf 1 2 9\n', 'is damaged'],
    ['nan.obj', 'o Lid\nv 0 0 0\nv 1 0 0\nv nan 1e99 0\nf 1 2 3\n', 'the coordinates of Lid are not all numbers'],
  ];
  for (const [name, content, cause] of cases) {
    const message = await converted(file(name, content)).catch((error) => error.message);
    expect([message.startsWith(`${name} `), message]).toEqual([true, expect.stringMatching(cause)]);
  }
  expect(cullery('inspect', at('cut.fbx'))).toMatchObject({ status: 2, stdout: '' });
});

test('a file with bytes changed at random gives a model or a message', async () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  for (let round = 0; round < 150; round++) {
    const name = ['character.fbx', 'dungeon.fbx', 'character.obj'][round % 3];
    const bytes = readFileSync(fixture(name));
    for (let change = 0; change < 3; change++) bytes[random(bytes.length)] = random(256);
    await converted(file(name, bytes)).catch((error) => expect(error.message, `round ${round}`).toMatch(`${name} `));
  }
});

test('an OBJ without normals is smooth only within a smoothing group', async () => {
  const roof = (first, second) =>
    `v 0 0 0\nv 0 0 1\nv 1 1 1\nv 1 1 0\nv 2 0 1\nv 2 0 0\n${first}\nf 1 2 3 4\n${second}\nf 4 3 5 6\n`;
  for (const [first, second, isSmooth] of [
    ['', '', false],
    ['s 0', '', false],
    ['s off', '', false],
    ['s 1', '', true],
    ['s 1', 's 2', false],
    ['s 2', 's 2', true],
    ['s 1', 's off', false],
  ]) {
    const root = (await io.read(await converted(file('roof.obj', roof(first, second))))).getRoot();
    const normals = root.listMeshes()[0].listPrimitives()[0].getAttribute('NORMAL')?.getArray() ?? [];
    expect(
      normals.some((part) => part > 0.999),
      `${first}, ${second}`,
    ).toBe(isSmooth);
  }
});

test('faces that name UVs and normals which the OBJ does not have are read without them', async () => {
  const glbOf = async (face) =>
    readFileSync(await converted(file('lid.obj', `v 0 0 0\nv 1 0 0\nv 0 1 0\nf ${face}\n`)));
  for (const face of ['1//1 2//2 3//3', '1/1 2/2 3/3', '1/1/1 2/2/2 3/3/3'])
    expect(await glbOf(face)).toEqual(await glbOf('1 2 3'));
});

test('decimal commas and CR line ends read as a clean OBJ does, and an empty MTL does no harm', async () => {
  const obj = OBJ.replace('v 1 1 0', 'v 1.5 1.25 0');
  const mtl = 'newmtl Paint\nKd 0.5 0.25 1\n';
  const glbOf = async (spoil, materials = mtl) => {
    file('my kit.mtl', spoil(materials));
    return readFileSync(await converted(file('sign.obj', spoil(obj))));
  };
  const clean = await glbOf((text) => text);
  expect(await glbOf((text) => text.replace(/(\d)\.(\d)/g, '$1,$2'))).toEqual(clean);
  expect(await glbOf((text) => text.replaceAll('\n', '\r'))).toEqual(clean);
  expect(jsonOf(await glbOf((text) => text, '')).accessors).toEqual(jsonOf(clean).accessors);
  expect(messagesOf(at('sign.obj')).join()).not.toMatch(/missing|damaged/);
});

test("a texture's options may stand before or after a name with spaces", async () => {
  const path = file('sign.obj', OBJ);
  file('wood 01.png', png([1, 2, 3, 255]));
  for (const statement of ['-s 4 2 1 wood 01.png', 'wood 01.png -s 4 2', '-blendu on -s 4 2 wood 01.png -bm 1.5']) {
    file('my kit.mtl', `newmtl Paint\nmap_Kd ${statement}\n`);
    const [material] = (await read(path)).root.listMaterials();
    expect(messagesOf(path), statement).toEqual([]);
    expect(material.getBaseColorTextureInfo().getExtension('KHR_texture_transform').getScale()).toEqual([4, 2]);
  }
});
