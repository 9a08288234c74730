// From the nodes of a glTF file to the objects that GLTFLoader made of them.
import type { Mesh, Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { refuse } from '../runtime/arguments.ts';

export function requireGltf(gltf: GLTF, name: string): void {
  if (!gltf?.parser || !gltf.scene) refuse(gltf, name, 'what GLTFLoader gave');
}

/** A mesh, lines or points. All three have a geometry, and are culled alike. */
export const isDrawable = (object: Object3D): object is Mesh =>
  'isMesh' in object || 'isLine' in object || 'isPoints' in object;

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

  static async of(gltf: GLTF): Promise<Nodes> {
    return new Nodes(gltf, await gltf.parser.getDependencies('node'));
  }

  /** Its name in the file. The loader changes some characters, and numbers the copies of a name. */
  nameOf(node: number): string {
    return this.#gltf.parser.json.nodes[node].name ?? '';
  }

  /** What a node itself draws. One of several primitives becomes a group, whose meshes are no nodes themselves. */
  meshesOf(node: number): Mesh[] {
    const own = (object: Object3D): Mesh[] => [
      ...(isDrawable(object) ? [object] : []),
      ...object.children.filter((child) => !this.#isNode.has(child)).flatMap(own),
    ];
    return this.objects[node] ? own(this.objects[node]) : [];
  }
}

export function meshesUnder(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((each) => isDrawable(each) && meshes.push(each));
  return meshes;
}
