// The swap table of a swappable export.
import type { Object3D } from 'three';
import { refuse } from '../runtime/arguments.ts';
import { setHidden } from './hiding.ts';
import { meshesUnder, Nodes, requireGltf } from './nodes.ts';
import type * as api from './types.d.ts';

const TABLE_VERSION = 1;

interface SwapTable {
  version: number;
  garments: (api.Garment & { nodes: number[] })[];
}

export const wardrobeOf: typeof api.wardrobeOf = async (gltf, model) => {
  requireGltf(gltf, 'gltf');
  const table: SwapTable | undefined = gltf.userData.cullery;
  if (!table?.garments) throw new Error('This file has no swap table. Export it from Cullery as a swappable model.');
  if (table.version > TABLE_VERSION) throw new Error("This file's swap table needs a newer release of Cullery.");
  const nodes = await Nodes.of(gltf, model);
  const garments = table.garments.map(({ name, slot, layer, worn }) => ({ name, slot, layer, worn }));

  const isRegion = (object: Object3D): boolean => object.userData.cullery?.hiddenBy !== undefined;
  // Each part is hidden by itself, since a mesh may be in several. A garment takes its own regions along.
  const parts = [
    ...table.garments.map((garment, index) => ({
      meshes: garment.nodes.flatMap((node) => [
        ...nodes.meshesOf(node),
        ...nodes.objects[node].children.filter(isRegion).flatMap(meshesUnder),
      ]),
      isHidden: () => !garments[index].worn,
    })),
    ...nodes.objects.filter(isRegion).map((region) => ({
      meshes: meshesUnder(region),
      isHidden: () => region.userData.cullery.hiddenBy.some((index: number) => garments[index].worn),
    })),
  ];
  const apply = (isActive: boolean): void => {
    for (const part of parts) {
      for (const mesh of part.meshes) setHidden(mesh, isActive && part.isHidden(), part);
    }
  };
  apply(true);

  return {
    garments,
    wear(name, worn) {
      const named = garments.filter((garment) => garment.name === name);
      if (named.length === 0) refuse(name, 'name', `one of ${garments.map((garment) => garment.name).join(', ')}`);
      if (typeof worn !== 'boolean') refuse(worn, 'worn', 'true or false');
      for (const garment of named) garment.worn = worn;
      apply(true);
    },
    dispose: () => apply(false),
  };
};
