// From the nodes of a glTF file to the objects that GLTFLoader made of them.
import type { Mesh, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { refuse } from '../runtime/arguments.ts';

export function requireGltf(gltf: GLTF, name: string): void {
  if (!gltf?.parser || !gltf.scene) refuse(gltf, name, 'what GLTFLoader gave');
}

/** A mesh, lines or points. All three have a geometry, and are culled alike. */
const isDrawable = (object: Object3D): object is Mesh =>
  'isMesh' in object || 'isLine' in object || 'isPoints' in object;

/** Whether it is a coarse LOD that `switchLods` hung under a node. */
export const isStandIn = (object: Object3D): boolean => object.userData.isCulleryLod === true;

export class Nodes {
  /** In the order of the file. */
  readonly objects: Object3D[];
  readonly #gltf: GLTF;
  readonly #isNode: Set<Object3D>;

  private constructor(gltf: GLTF, objects: Object3D[]) {
    this.#gltf = gltf;
    this.objects = objects;
    this.#isNode = new Set(objects);
  }

  /** With a `model`, which is a clone of `gltf.scene`, the objects are that clone's. */
  static async of(gltf: GLTF, model?: Object3D, name = 'model'): Promise<Nodes> {
    const roots = [...gltf.scene.children];
    const objects: Object3D[] = await gltf.parser.getDependencies('node');
    // UniGLTF writes a node in no scene that has the scene's root as its child, and loading it takes that root away.
    if (roots.some((root) => root.parent !== gltf.scene)) gltf.scene.add(...roots);
    if (model === undefined) return new Nodes(gltf, objects);
    const isNode = new Set(objects);
    const inClone = new Map<Object3D, Object3D>();
    const pair = (original: Object3D, clone: Object3D | undefined): void => {
      if (clone?.type !== original.type) refuse(model, name, 'a clone of gltf.scene');
      inClone.set(original, clone);
      // Either may have been given further children since.
      const unpaired = [...clone.children];
      for (const child of original.children.filter((child) => isNode.has(child))) {
        const at = unpaired.findIndex((each) => each.name === child.name && each.type === child.type);
        pair(child, at < 0 ? undefined : unpaired.splice(at, 1)[0]);
      }
    };
    pair(gltf.scene, model);
    return new Nodes(
      gltf,
      objects.map((object) => inClone.get(object) ?? object),
    );
  }

  /** Its name in the file. The loader changes some characters, and numbers the copies of a name. */
  nameOf(node: number): string {
    return this.#gltf.parser.json.nodes[node].name ?? '';
  }

  /** What a node itself draws. One of several primitives becomes a group, whose meshes are no nodes themselves. */
  meshesOf(node: number): Mesh[] {
    const own = (object: Object3D): Mesh[] => [
      ...(isDrawable(object) ? [object] : []),
      ...object.children.filter((child) => !this.#isNode.has(child) && !isStandIn(child)).flatMap(own),
    ];
    return this.objects[node] ? own(this.objects[node]) : [];
  }
}

export function meshesUnder(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((each) => isDrawable(each) && meshes.push(each));
  return meshes;
}
