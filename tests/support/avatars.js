// A small humanoid, in the forms that avatars come in.
import { readFileSync, writeFileSync } from 'node:fs';
import { io, patched } from './gltf.js';
import { builder, tube } from './models.js';

/** Each bone under its VRM name: its parent, its offset from that, and its name in Mixamo. */
export const SKELETON = [
  ['hips', undefined, [0, 0.9, 0], 'Hips'],
  ['spine', 'hips', [0, 0.1, 0], 'Spine'],
  ['neck', 'spine', [0, 0.45, 0], 'Neck'],
  ['head', 'neck', [0, 0.1, 0], 'Head'],
  ...[
    ['left', 'Left', 1],
    ['right', 'Right', -1],
  ].flatMap(([side, Side, x]) => [
    [`${side}UpperArm`, 'spine', [0.2 * x, 0.4, 0], `${Side}Arm`],
    [`${side}LowerArm`, `${side}UpperArm`, [0.3 * x, 0, 0], `${Side}ForeArm`],
    [`${side}Hand`, `${side}LowerArm`, [0.25 * x, 0, 0], `${Side}Hand`],
    [`${side}UpperLeg`, 'hips', [0.1 * x, 0, 0], `${Side}UpLeg`],
    [`${side}LowerLeg`, `${side}UpperLeg`, [0, -0.4, 0], `${Side}Leg`],
    [`${side}Foot`, `${side}LowerLeg`, [0, -0.42, 0], `${Side}Foot`],
  ]),
];

export const SKIN = tube(0.12, 0, 1.6, 24, 64);
export const TOP = tube(0.124, 0.9, 1.4, 24, 20);
/** The same, closed by a lid that runs through the neck. */
export const CAPPED_TOP = { ...TOP, points: TOP.points.map(([x, y, z]) => (y > 1.39 ? [0, 1.38, 0] : [x, y, z])) };

/** The bones are its first nodes. `nameOf` is given a bone's Mixamo name and its number. */
function rigged(nameOf) {
  const made = builder();
  const bones = new Map();
  const skin = made.document.createSkin();
  const binds = SKELETON.map(([bone, parent, offset, name], number) => {
    const node = made.document.createNode(nameOf(name, number)).setTranslation(offset);
    (bones.get(parent) ?? made.scene).addChild(node);
    bones.set(bone, node);
    skin.addJoint(node);
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...node.getWorldTranslation().map((part) => -part), 1];
  });
  return { ...made, bones, skin: skin.setInverseBindMatrices(made.accessor(binds)) };
}

/** `meshes` has, by each one's name, the surface of each of its materials. Skin follows the hips, and cloth the spine. */
export function avatar(meshes, nameOf = (name) => name) {
  const { document, accessor, node, texture, skin } = rigged(nameOf);
  const primitive = ([name, { points, corners }]) => {
    const each = (value, Type) => accessor(points.map(value), Type);
    const joint = points === SKIN.points ? 0 : 1;
    const attributes = {
      POSITION: each((point) => point),
      TEXCOORD_0: each(([x, y, z]) => [Math.atan2(x, z) / 7 + 0.5, y / 2]),
      JOINTS_0: each(() => [joint, 0, 0, 0], Uint8Array),
      WEIGHTS_0: each(() => [1, 0, 0, 0]),
    };
    const material = document.createMaterial(name).setBaseColorTexture(texture(name, 1, [[200, 150 * joint, 90, 255]]));
    const made = document.createPrimitive().setMaterial(material).setIndices(accessor(corners, Uint16Array));
    for (const [semantic, values] of Object.entries(attributes)) made.setAttribute(semantic, values);
    return made;
  };
  for (const [name, surfaces] of Object.entries(meshes))
    node(name, ...Object.entries(surfaces).map(primitive)).setSkin(skin);
  return document;
}

/** Skin and a top as two materials of one mesh, as VRoid Studio has them. */
export const merged = () => avatar({ Body: { Body_SKIN: SKIN, Tops_CLOTH: TOP } });

/** A clip with no mesh, in which the spine leans far enough to bare the waist. */
export function leaning(nameOf = (name) => `mixamorig:${name}`) {
  const { document, clip, bones, skin } = rigged(nameOf);
  skin.getInverseBindMatrices().dispose();
  skin.dispose();
  const lean = [0, 0.3, 0].map((half) => [0, 0, Math.sin(half), Math.cos(half)]);
  clip('Take 1', bones.get('spine'), 'rotation', lean);
  return document;
}

/** Writes a document as a VRM of version 0 or 1, or as a VRM Animation. `change` is given its JSON and its extension. */
export async function savedAsVrm(document, path, version, change = () => {}) {
  const keyed = Object.fromEntries(SKELETON.map(([bone], node) => [bone, { node }]));
  const [name, extension] = {
    0: [
      'VRM',
      { meta: {}, humanoid: { humanBones: SKELETON.map(([bone], node) => ({ bone, node })) }, firstPerson: {} },
    ],
    1: [
      'VRMC_vrm',
      { specVersion: '1.0', meta: { licenseUrl: 'https://vrm.dev/licenses/1.0/' }, humanoid: { humanBones: keyed } },
    ],
    animation: ['VRMC_vrm_animation', { specVersion: '1.0', humanoid: { humanBones: keyed } }],
  }[version];
  const glb = patched(Buffer.from(await io.writeBinary(document)), (json) => {
    json.extensions = { [name]: extension };
    json.extensionsUsed = [name];
    change(json, extension);
  });
  writeFileSync(path, glb);
  return path;
}

/** The masks of a JSON file, as `garment on mesh`. */
export function masksIn(path) {
  const { meshes } = JSON.parse(readFileSync(path));
  return Object.fromEntries(
    meshes.flatMap(({ name, masks }) => masks.map(({ garment, hidden }) => [`${garment} on ${name}`, hidden])),
  );
}
