// Models that the tests build for themselves.
import { writeFileSync } from 'node:fs';
import { Document } from '@gltf-transform/core';
import { PNG } from 'pngjs';
import { io } from './gltf.js';

/** A document, and short ways to fill it. */
export function builder() {
  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene();
  const accessor = (elements, Type = Float32Array) => {
    const type = { 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' }[elements[0].length] ?? 'SCALAR';
    return document.createAccessor('', buffer).setType(type).setArray(Type.from(elements.flat()));
  };
  const node = (name, ...primitives) => {
    const mesh = document.createMesh(name);
    for (const primitive of primitives) mesh.addPrimitive(primitive);
    const created = document.createNode(name).setMesh(mesh);
    scene.addChild(created);
    return created;
  };
  const texture = (name, width, texels) => {
    const image = PNG.sync.write({ width, height: texels.length / width, data: Buffer.from(texels.flat()) });
    return document.createTexture(name).setURI(`${name}.png`).setMimeType('image/png').setImage(image);
  };
  const clip = (name, target, path, values) => {
    const times = accessor(values.map((_, second) => second));
    const sampler = document.createAnimationSampler().setInput(times).setOutput(accessor(values));
    const channel = document.createAnimationChannel().setSampler(sampler).setTargetNode(target).setTargetPath(path);
    document.createAnimation(name).addSampler(sampler).addChannel(channel);
  };
  return { document, scene, accessor, node, texture, clip };
}

/** The points and the triangle corners of an upright open tube. */
export function tube(radius, bottom, top, around, rings) {
  const points = Array.from({ length: around * (rings + 1) }, (_, i) => {
    const angle = (2 * Math.PI * (i % around)) / around;
    return [
      radius * Math.sin(angle),
      bottom + ((top - bottom) * Math.floor(i / around)) / rings,
      radius * Math.cos(angle),
    ];
  });
  const corners = Array.from({ length: around * rings }, (_, a) => {
    const b = a - (a % around) + ((a + 1) % around);
    return [a, b, b + around, a, b + around, a + around];
  });
  return { points, corners: corners.flat() };
}

/** One upright tube of this height, whose node stands at `offset`. */
export function post(height, offset = [0, 0, 0]) {
  const { document, node, accessor } = builder();
  const { points, corners } = tube(height / 10, 0, height, 12, 4);
  const primitive = document.createPrimitive().setAttribute('POSITION', accessor(points));
  node('Mesh', primitive.setIndices(accessor(corners, Uint16Array))).setTranslation(offset);
  return document;
}

/**
 * A column of skin in a shirt and a coat, with all that an export must keep: a skin, a clip, a sparse morph,
 * colours, two UV sets, a custom attribute, a texture, extras, and two materials on shared vertices.
 * The skin's second material lies wholly under the shirt.
 */
export function figure() {
  const { document, scene, accessor, node, texture, clip } = builder();
  const [hips, spine] = ['Hips', 'Spine'].map((name) => document.createNode(name));
  scene.addChild(hips.addChild(spine));
  const skin = document.createSkin().addJoint(hips).addJoint(spine);
  clip(
    'Sway',
    spine,
    'rotation',
    [0, 0.2, 0].map((half) => [0, 0, Math.sin(half), Math.cos(half)]),
  );

  const dress = (name, { points, corners }, colour, split = [corners]) => {
    const each = (value, Type) => accessor(points.map(value), Type);
    const attributes = {
      POSITION: each((point) => point),
      COLOR_0: each(([, y]) => [1, 1, 1 - y / 4]),
      TEXCOORD_0: each(([x, y]) => [x, y]),
      TEXCOORD_1: each(([, y, z]) => [z, y]),
      JOINTS_0: each(() => [0, 1, 0, 0], Uint8Array),
      WEIGHTS_0: each(([, y]) => [1 - (y + 0.2) / 2, (y + 0.2) / 2, 0, 0]),
      _HEAT: each(([x, y]) => x * y),
    };
    const bulge = each(([x, y, z]) => (y > 1.4 ? [x, 0, z] : [0, 0, 0])).setSparse(true);
    const primitives = split.map((part, index) => {
      const material = document.createMaterial(`${name} ${index}`).setBaseColorFactor(colour).setMetallicFactor(0);
      const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor(part, Uint16Array));
      for (const [semantic, values] of Object.entries(attributes)) primitive.setAttribute(semantic, values);
      return primitive.addTarget(document.createPrimitiveTarget('Bulge').setAttribute('POSITION', bulge));
    });
    return node(name, ...primitives)
      .setSkin(skin)
      .setExtras({ slot: name });
  };

  const body = tube(0.2, 0, 1.6, 24, 32);
  const rings = (from, to) => body.corners.slice(from * 24 * 6, to * 24 * 6);
  dress('Body', body, [0.8, 0.6, 0.5, 1], [[...rings(0, 8), ...rings(10, 32)], rings(8, 10)]);
  dress('Shirt', tube(0.21, 0.2, 0.7, 24, 10), [0.1, 0.3, 0.8, 1]);
  const coat = dress('Coat', tube(0.225, 0.1, 0.5, 24, 8), [0.1, 0.6, 0.2, 1]);
  coat
    .getMesh()
    .listPrimitives()[0]
    .getMaterial()
    .setBaseColorTexture(texture('wool', 1, [[200, 200, 200, 255]]));
  return document;
}

/** The figure's skeleton with only these meshes. */
export function figureOf(...names) {
  const document = figure();
  for (const node of document
    .getRoot()
    .listNodes()
    .filter((node) => node.getMesh() && !names.includes(node.getName()))) {
    node.getMesh().dispose();
    node.dispose();
  }
  return document;
}

/** Writes a document where a test can open it, and gives the path. */
export async function saved(document, path) {
  if (path.endsWith('.gltf')) await io.write(path, document);
  else writeFileSync(path, await io.writeBinary(document));
  return path;
}
