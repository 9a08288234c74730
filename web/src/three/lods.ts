// One LOD of each chain in a file.
import { Box3, type InstancedMesh, Matrix4, type Mesh, type Object3D, type SkinnedMesh, Sphere } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { boxOfSkin } from './bounds.ts';
import { setHidden } from './hiding.ts';
import { isStandIn, meshesUnder, Nodes, requireGltf } from './nodes.ts';
import { listenToRenders, type Render, requireScene } from './renders.ts';
import { LodMemory, LodRule, NO_LOD, ScreenScale } from './screen-size.ts';
import type * as api from './types.d.ts';

/** Blender puts the number of a copy after the suffix. */
const LOD_NAME = /^(.*)[_ -]LOD(\d+)(\.\d+)?$/i;

interface Chain {
  finest: Object3D;
  /** What each LOD draws. */
  lods: Mesh[][];
  thresholds: number[];
  /** Around LOD 0, in its own space. */
  sphere: Sphere;
  shown: number;
}

export const switchLods: typeof api.switchLods = async (scene, gltf, options = {}) => {
  requireScene(scene);
  requireGltf(gltf, 'gltf');
  const rule = new LodRule(options, ['model']);
  const nodes = await Nodes.of(gltf, options.model, 'options.model');
  // A clone may have been made of a model that had them.
  for (const copy of nodes.objects.flatMap(({ children }) => children.filter(isStandIn))) {
    if (options.model?.getObjectById(copy.id)) copy.removeFromParent();
  }
  const attached: Object3D[] = [];
  const chains = [...siblingChains(nodes, rule), ...extensionChains(gltf, nodes, rule, attached)];
  const chainOf = new Map(chains.map((chain) => [chain.finest, chain]));
  for (const chain of chains) show(chain, 0);

  const memory = new LodMemory(chains.length);
  const screen = new ScreenScale();
  const sphere = new Sphere();
  const choose = ({ camera }: Render): void => {
    const lods = memory.of(camera);
    screen.setCamera(camera);
    for (let index = 0; index < chains.length; index++) {
      const chain = chains[index];
      sphere.copy(chain.sphere).applyMatrix4(chain.finest.matrixWorld);
      const first = chain.lods[0][0];
      if ('isSkinnedMesh' in first) boxOfSkin(first as SkinnedMesh).getCenter(sphere.center);
      // The instances of a mesh share one LOD, which the nearest may need.
      const nearer = 'isInstancedMesh' in first ? sphere.radius : 0;
      const distance = Math.max(sphere.center.distanceTo(screen.eye) - nearer, 0);
      lods[index] = rule.choose(screen.sizeOf(sphere.radius, distance), chain.thresholds, lods[index]);
      show(chain, lods[index]);
    }
  };
  const stopListening = listenToRenders(scene, { begin: choose, resume: choose });

  return {
    lodOf: (object) => chainOf.get(object)?.shown,
    dispose() {
      stopListening();
      for (const chain of chains) for (const mesh of chain.lods.flat()) setHidden(mesh, false, chain);
      for (const object of attached.splice(0)) {
        object.removeFromParent();
      }
    },
  };
};

function show(chain: Chain, lod: number): void {
  if (chain.shown === lod) return;
  chain.shown = lod;
  for (const [index, meshes] of chain.lods.entries()) for (const mesh of meshes) setHidden(mesh, index !== lod, chain);
}

function newChain(finest: Object3D, lods: Mesh[][], thresholds: number[]): Chain {
  finest.updateWorldMatrix(true, true);
  const toLocal = finest.matrixWorld.clone().invert();
  const box = new Box3();
  for (const mesh of lods[0]) {
    const holder = 'isInstancedMesh' in mesh ? (mesh as InstancedMesh) : mesh.geometry;
    if (!holder.boundingBox) holder.computeBoundingBox();
    const matrix = mesh === finest ? new Matrix4() : toLocal.clone().multiply(mesh.matrixWorld);
    box.union((holder.boundingBox as Box3).clone().applyMatrix4(matrix));
  }
  return { finest, lods, thresholds, sphere: box.getBoundingSphere(new Sphere()), shown: NO_LOD };
}

/** Children of one parent, from `Name_LOD0` on. What hangs under a mesh, as a chest's lid does, is no part of its LOD. */
function siblingChains(nodes: Nodes, rule: LodRule): Chain[] {
  const families = new Map<string, number[]>();
  for (const [node, object] of nodes.objects.entries()) {
    const [, stem, lod, copy = ''] = LOD_NAME.exec(nodes.nameOf(node)) ?? [];
    if (lod === undefined || !object.parent || Number(lod) >= NO_LOD) continue;
    const key = `${object.parent.id} ${stem}${copy}`;
    const family = families.get(key) ?? [];
    // Nodes of one name at several places belong to several chains, which the names cannot tell apart.
    family[Number(lod)] = family[Number(lod)] === undefined ? node : -1;
    families.set(key, family);
  }
  const drawnBy = (node: number): Mesh[] => {
    const own = nodes.meshesOf(node);
    return own.length > 0 ? own : meshesUnder(nodes.objects[node]);
  };
  return [...families.values()].flatMap((family) => {
    const lods = family.includes(-1) ? [] : family.filter(() => true).map(drawnBy);
    if (family[0] === undefined || lods.length < 2 || lods[0].length === 0) return [];
    return [newChain(nodes.objects[family[0]], lods, rule.thresholds(lods.length, 0))];
  });
}

/** The coarse nodes of `MSFT_lod` are in no scene. Each is hung under its LOD 0, and added to `attached`. */
function extensionChains(gltf: GLTF, nodes: Nodes, rule: LodRule, attached: Object3D[]): Chain[] {
  return nodes.objects.flatMap((finest, node) => {
    const { extensions, extras } = gltf.parser.json.nodes[node];
    const ids: number[] = extensions?.MSFT_lod?.ids ?? [];
    const coarse = ids.map((id) => nodes.objects[id]).filter(Boolean);
    // A LOD stands for the whole tree if it brings a tree of its own.
    const isTree = ids.some((id) => gltf.parser.json.nodes[id]?.children?.length) || nodes.meshesOf(node).length === 0;
    const own = isTree ? meshesUnder(finest) : nodes.meshesOf(node);
    if (coarse.length === 0 || own.length === 0) return [];
    finest.updateMatrix();
    const toFinest = finest.matrix.clone().invert();
    const lods = coarse.map((source) => {
      const object = source.clone();
      object.userData.isCulleryLod = true;
      object.applyMatrix4(toFinest);
      finest.add(object);
      attached.push(object);
      return meshesUnder(object).map((mesh) => standInFor(mesh, own));
    });
    const coverage: unknown[] = Array.isArray(extras?.MSFT_screencoverage) ? extras.MSFT_screencoverage : [];
    const thresholds = rule
      .thresholds(lods.length + 1, 0)
      .map((size, lod) => (typeof coverage[lod] === 'number' ? coverage[lod] : size));
    return [newChain(finest, [own, ...lods], thresholds)];
  });
}

/** Has a coarse mesh follow the shadow settings, the bones, the morphs and the room culling of the meshes that it replaces. */
function standInFor(mesh: Mesh, originals: Mesh[]): Mesh {
  const [first] = originals;
  for (const key of ['castShadow', 'receiveShadow'] as const) {
    Object.defineProperty(mesh, key, { get: () => first[key], set: () => {} });
  }
  if ('isSkinnedMesh' in mesh && 'isSkinnedMesh' in first) {
    (mesh as SkinnedMesh).bind((first as SkinnedMesh).skeleton, (first as SkinnedMesh).bindMatrix);
  }
  if (mesh.morphTargetInfluences?.length === first.morphTargetInfluences?.length) {
    mesh.morphTargetInfluences = first.morphTargetInfluences;
  }
  if (!('isInstancedMesh' in first)) {
    mesh.intersectsFrustum = (frustum) =>
      originals.some((each) => !each.frustumCulled || each.intersectsFrustum(frustum));
  }
  return mesh;
}
