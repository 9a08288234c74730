import { builder, tube } from '../support/models.js';

/** A folded limb, and a sleeve that is the same a centimetre further out. */
export function limb(around, rings) {
  const { document, accessor, node } = builder();
  for (const [name, gap] of Object.entries({ Body: 0, Shirt: 0.01 })) {
    const { points, corners } = tube(1, 0, 1.6, around, rings);
    const folded = points.map(([x, y, z]) => {
      const radius = 0.18 + gap + 0.03 * Math.sin(5 * y + 2 * x) + 0.006 * Math.sin(60 * y + 9 * z);
      return [x * radius, y, z * radius];
    });
    const primitive = document.createPrimitive().setIndices(accessor(corners, Uint32Array));
    node(name, primitive.setAttribute('POSITION', accessor(folded)));
  }
  return document;
}

/** 5,000 small objects on a field, with eight materials. */
export function field(meshes) {
  const { document, scene, accessor } = builder();
  const materials = Array.from({ length: 8 }, (_, index) => document.createMaterial().setRoughnessFactor(index / 8));
  const all = Array.from({ length: meshes }, (_, index) => {
    const { points, corners } = tube(0.2, 0, 0.5 + index / meshes, 3, 1);
    const primitive = document.createPrimitive().setIndices(accessor(corners, Uint16Array));
    primitive.setAttribute('POSITION', accessor(points)).setMaterial(materials[index % 8]);
    return document.createMesh().addPrimitive(primitive);
  });
  for (let index = 0; index < 5000; index++) {
    const at = [(index % 71) - 35, 0, Math.floor(index / 71) - 35];
    scene.addChild(
      document
        .createNode()
        .setMesh(all[index % meshes])
        .setTranslation(at),
    );
  }
  return document;
}
