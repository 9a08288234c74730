import { builder } from './models.js';

/** A builder of upright squares, one unit wide. */
export function squares() {
  const build = builder();
  const { document, accessor, node } = build;
  const corners = [0, 1, 2, 0, 2, 3].map((corner) => [corner % 3 ? 1 : 0, corner >> 1]);
  const square = (colour, x = 0) => {
    const material = document.createMaterial().setBaseColorFactor(colour).setMetallicFactor(0);
    const primitive = document.createPrimitive().setMaterial(material);
    primitive.setAttribute('POSITION', accessor(corners.map(([u, v]) => [u, v, 0])));
    primitive.setAttribute('TEXCOORD_0', accessor(corners.map(([u, v]) => [u, 1 - v])));
    return { material, primitive, node: node('', primitive).setTranslation([x, 0, 0]) };
  };
  return { ...build, square };
}

export const RED = [1, 0, 0, 1];
export const GREEN = [0, 1, 0, 1];
export const WHITE = [1, 1, 1, 1];

/** Red at the top left, green at the top right, blue at the bottom left, and a hole. */
export function quartered() {
  const { document, square, texture } = squares();
  const texels = [RED, GREEN, [0, 0, 1, 1], [0, 0, 0, 0]].map((texel) => texel.map((part) => part * 255));
  const { material } = square(WHITE);
  material.setBaseColorTexture(texture('quarters', 2, texels)).setAlphaMode('MASK');
  material.getBaseColorTextureInfo().setMagFilter(9728);
  return document;
}
