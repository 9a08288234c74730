// LODs as three.js reads them, and their errors by three-mesh-bvh.
import { readFileSync } from 'node:fs';
import { MeshoptDecoder } from 'meshoptimizer';
import { AnimationMixer, Box3, BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshBVH } from 'three-mesh-bvh';

/** A GLB, by its path or as bytes. */
export class LodModel {
  static async load(file) {
    const bytes = typeof file === 'string' ? readFileSync(file) : file;
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    loader.register(() => ({ name: 'no-textures', loadTexture: async () => null }));
    const model = new LodModel();
    model.gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
    model.json = model.gltf.parser.json;
    model.objects = await model.gltf.parser.getDependencies('node');
    const coarse = new Set(model.json.nodes.flatMap((node) => node.extensions?.MSFT_lod?.ids ?? []));
    /** For each node with a mesh that is no coarse LOD, the nodes of its LODs from itself on. */
    model.chains = model.json.nodes.flatMap((node, index) =>
      node.mesh === undefined || coarse.has(index) ? [] : [[index, ...(node.extensions?.MSFT_lod?.ids ?? [])]],
    );
    for (const [finest, ...others] of model.chains)
      for (const node of others) model.objects[finest].parent.add(model.objects[node]);
    return model.pose();
  }

  /** Goes to a share of the first clip. */
  pose(share) {
    const { scenes, animations } = this.gltf;
    if (share !== undefined) {
      this.mixer ??= new AnimationMixer(scenes[0]);
      this.mixer.clipAction(animations[0]).play();
      this.mixer.setTime(share * animations[0].duration * 0.9999);
    }
    for (const scene of scenes) scene.updateMatrixWorld();
    return this;
  }

  chainOf(name) {
    return this.chains.find(([node]) => this.json.nodes[node].name === name);
  }

  meshesOf(node) {
    const object = this.objects[node];
    return object.isMesh ? [object] : object.children.filter((child) => child.isMesh && !this.objects.includes(child));
  }

  /** The corners of some nodes' triangles in the world, as x, y and z one after another. */
  soupOf(...nodes) {
    const numbers = [];
    const point = new Vector3();
    for (const mesh of nodes.flatMap((node) => this.meshesOf(node))) {
      const { index, attributes } = mesh.geometry;
      for (let corner = 0; corner < (index ?? attributes.position).count; corner++) {
        mesh.getVertexPosition(index ? index.getX(corner) : corner, point).applyMatrix4(mesh.matrixWorld);
        numbers.push(point.x, point.y, point.z);
      }
    }
    return Float32Array.from(numbers);
  }

  /** The whole model, with each node at this LOD or else at its last. */
  soupAt(lod) {
    return this.soupOf(...this.chains.map((chain) => chain[lod] ?? chain.at(-1)));
  }
}

export const sizeOf = (soup) => Math.max(...new Box3().setFromArray(soup).getSize(new Vector3()));

/** Triangles with points spread over them: every corner, and `samples` more by area. */
export class Surface {
  constructor(soup, samples = 2000) {
    this.triangles = soup.length / 9;
    this.bvh = new MeshBVH(new BufferGeometry().setAttribute('position', new BufferAttribute(soup, 3)));
    const corner = (index) => new Vector3().fromArray(soup, 3 * index);
    const triangles = Array.from(
      { length: this.triangles },
      (_, at) => new Triangle(...[0, 1, 2].map((each) => corner(3 * at + each))),
    );
    const step = triangles.reduce((sum, triangle) => sum + triangle.getArea(), 0) / samples;
    const corners = new Map(triangles.flatMap(({ a, b, c }) => [a, b, c]).map((at) => [`${at.x},${at.y},${at.z}`, at]));
    this.points = [...corners.values()];
    let area = 0;
    let sample = 0;
    for (const triangle of triangles) {
      for (area += triangle.getArea(); (sample + 0.5) * step < area; sample++) {
        const [root, along] = [Math.sqrt((sample * 0.754878) % 1), (sample * 0.56984) % 1];
        this.points.push(triangle.a.clone().lerp(triangle.b.clone().lerp(triangle.c, along), root));
      }
    }
  }

  /** The Hausdorff distance, over the points of both. */
  distanceTo(other) {
    if (other.triangles === 0) return Number.POSITIVE_INFINITY;
    let farthest = 0;
    for (const [from, to] of [
      [this, other],
      [other, this],
    ]) {
      for (const point of from.points)
        farthest = Math.max(farthest, to.bvh.closestPointToPoint(point, {}, farthest).distance);
    }
    return farthest;
  }
}

export const distance = (a, b) => new Surface(a).distanceTo(new Surface(b));
