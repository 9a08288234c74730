/**
 * Changes the clothes of a swappable export in three.js.
 * @param {{ userData: any, parser: { getDependencies(type: 'node'): Promise<any[]> } }} gltf What GLTFLoader gave.
 * @returns {Promise<{ garments: { name: string, worn: boolean }[], wear(name: string, worn: boolean): void }>}
 */
export async function wardrobeOf(gltf) {
  /** @type {{ name: string, worn: boolean, nodes: number[] }[]} */
  const garments = gltf.userData.cullery.garments;
  const nodes = await gltf.parser.getDependencies('node');

  /** @returns {void} */
  const apply = () => {
    for (const garment of garments) for (const node of garment.nodes) nodes[node].visible = garment.worn;
    // A region is a child of the mesh that it was cut from, so it also goes when that is taken off.
    for (const node of nodes) {
      /** @type {number[] | undefined} */
      const hiddenBy = node.userData.cullery?.hiddenBy;
      if (hiddenBy) node.visible = !hiddenBy.some((place) => garments[place].worn);
    }
  };
  apply();

  return {
    garments,
    wear(name, worn) {
      for (const garment of garments) if (garment.name === name) garment.worn = worn;
      apply();
    },
  };
}
