// Small models with the traits that make LODs go wrong.
import { KHRMaterialsVariants } from '@gltf-transform/extensions';
import { BoxGeometry, PlaneGeometry, SphereGeometry } from 'three';
import { builder, tube } from './models.js';

const SEMANTICS = { position: 'POSITION', normal: 'NORMAL', uv: 'TEXCOORD_0' };

/** A builder whose `shape` makes a primitive of a three.js geometry. */
export function propBuilder() {
  const tools = builder();
  const shape = (geometry) => {
    const primitive = tools.document.createPrimitive();
    for (const [name, { array, count, itemSize }] of Object.entries(geometry.attributes)) {
      const rows = Array.from({ length: count }, (_, row) => [...array.slice(row * itemSize, (row + 1) * itemSize)]);
      primitive.setAttribute(SEMANTICS[name] ?? name, tools.accessor(rows));
    }
    return geometry.index ? primitive.setIndices(tools.accessor([...geometry.index.array], Uint16Array)) : primitive;
  };
  return { ...tools, shape };
}

export const ball = (segments = 32) => new SphereGeometry(1, segments, segments / 2);

/** Each geometry as a node of that name. */
export function modelOf(geometries) {
  const { document, node, shape } = propBuilder();
  for (const [name, geometry] of Object.entries(geometries)) node(name, shape(geometry));
  return document;
}

export const cube = () => new BoxGeometry();

/** Hills from x = `left` on, 4 m wide. Tiles that are side by side share their edge. */
export function tile(left) {
  const geometry = new PlaneGeometry(4, 4, 24, 24).rotateX(-Math.PI / 2).translate(left + 2, 0, 0);
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++)
    position.setY(at, 0.3 * Math.sin(position.getX(at) * 1.3 + 1) * Math.cos(position.getZ(at) * 2.1));
  geometry.computeVertexNormals();
  return geometry;
}

/** A straight tube, which loses nothing at rest by losing its rings. It bends in the middle, or bulges there. */
export function arm(motion) {
  const { document, scene, accessor, node, clip } = builder();
  const { points, corners } = tube(0.05, 0, 0.6, 8, 40);
  const primitive = document.createPrimitive().setAttribute('POSITION', accessor(points));
  const mesh = node('Arm', primitive.setIndices(accessor(corners, Uint16Array)));
  if (motion === 'morph') {
    const bulge = points.map(([x, y, z]) => [x, 0, z].map((part) => part * 2 * Math.exp(-(((y - 0.3) / 0.05) ** 2))));
    primitive.addTarget(document.createPrimitiveTarget('Bulge').setAttribute('POSITION', accessor(bulge)));
    clip('Bulge', mesh, 'weights', [0, 1]);
    return document;
  }
  const upper = document.createNode('Upper');
  const lower = document.createNode('Lower').setTranslation([0, 0.3, 0]);
  scene.addChild(upper.addChild(lower));
  const weights = points.map(([, y]) => Math.min(Math.max((y - 0.25) / 0.1, 0), 1));
  primitive.setAttribute(
    'JOINTS_0',
    accessor(
      weights.map((weight) => [0, weight > 0 ? 1 : 0, 0, 0]),
      Uint8Array,
    ),
  );
  primitive.setAttribute('WEIGHTS_0', accessor(weights.map((weight) => [1 - weight, weight, 0, 0])));
  const bind = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
  mesh.setSkin(
    document
      .createSkin()
      .addJoint(upper)
      .addJoint(lower)
      .setInverseBindMatrices(accessor([bind(0), bind(0.3)])),
  );
  clip('Bend', lower, 'rotation', [
    [0, 0, 0, 1],
    [0, 0, Math.SQRT1_2, Math.SQRT1_2],
  ]);
  return document;
}

/** A chest with two material variants that slides, a lid under it, and a well in a second scene. */
export function chest() {
  const { document, scene, node, shape, clip } = propBuilder();
  const extension = document.createExtension(KHRMaterialsVariants);
  const mappings = extension.createMappingList();
  for (const name of ['Oak', 'Gold']) {
    const mapping = extension.createMapping().addVariant(extension.createVariant(name));
    mappings.addMapping(mapping.setMaterial(document.createMaterial(name)));
  }
  const body = node('chest', shape(ball()).setExtension('KHR_materials_variants', mappings).setExtras({ wood: true }));
  const lid = node('chest_lid', shape(ball(24))).setTranslation([0, 1, 0]);
  body.setExtras({ loot: 'gold' }).addChild(lid);
  clip('Slide', body, 'translation', [
    [0, 0, 0],
    [3, 0, 0],
  ]);
  const well = node('Well-col', shape(ball(20)));
  scene.removeChild(well);
  document.createScene('Night').addChild(well);
  return document;
}

/** A ball whose upper half is red and whose lower half is blue, by a texture. */
export function paintedBall() {
  const { document, node, shape, texture } = propBuilder();
  const paint = texture(
    'paint',
    1,
    Array.from({ length: 16 }, (_, row) => (row < 8 ? [20, 20, 220, 255] : [220, 20, 20, 255])),
  );
  const material = document.createMaterial('Paint').setBaseColorTexture(paint).setMetallicFactor(0);
  node('Barrel', shape(ball(48)).setMaterial(material));
  return document;
}
