// Room culling of an InstancedMesh or a BatchedMesh, instance by instance. Between renders, each is as the user left it.
import {
  type BatchedMesh,
  Box3,
  type Frustum,
  type InstancedBufferAttribute,
  type InstancedMesh,
  Matrix4,
  Object3D,
} from 'three';
import type { Level } from '../runtime/level.ts';
import { boxOf, isPlaceable, signatureOf } from './bounds.ts';
import { InstanceBuffers, releaseThrough } from './instance-buffers.ts';
import { List } from './list.ts';
import { gate, type Member, type Membership } from './members.ts';
import type { Passes } from './passes.ts';

const matrix = new Matrix4();
const box = new Box3();

/** The level's object for each instance. */
class InstanceObjects {
  readonly indices: (number | undefined)[] = [];
  readonly #level: Level;

  constructor(level: Level) {
    this.#level = level;
  }

  /** With no box or no finite matrix, the instance has no object and is not drawn. */
  place(instance: number, shape: Box3 | undefined, world: Matrix4): void {
    const index = this.indices[instance];
    if (!shape || !isPlaceable(shape, world)) {
      if (index !== undefined) this.#level.remove(index);
      this.indices[instance] = undefined;
    } else if (index === undefined) this.indices[instance] = this.#level.add(shape, world);
    else this.#level.move(index, world, shape);
  }

  truncate(count: number): void {
    if (this.indices.length <= count) return;
    for (const index of this.indices.splice(count)) if (index !== undefined) this.#level.remove(index);
  }
}

/** While it is rendered, it has buffers of only the instances that are needed. */
export class InstancedMember implements Member {
  readonly #mesh: InstancedMesh;
  readonly #root: Object3D;
  readonly #passes: Passes;
  readonly #objects: InstanceObjects;
  readonly #matrices: InstanceBuffers;
  readonly #colors: InstanceBuffers;
  readonly #ungate: () => void;
  /** For each depth of render, the instances that it needs. */
  readonly #needed: List<number>[] = [];
  /** That of the render that is under way, if it is culled. */
  #current: List<number> | undefined;
  /** What the level's objects were last placed by. */
  #placed = { matrices: undefined as unknown, version: 0, shape: undefined as unknown, world: 0, root: 0 };
  /** The mesh's own, while it has others. */
  #ownMatrices: InstancedBufferAttribute | undefined;
  #ownColors: InstancedBufferAttribute | null = null;
  #ownCount = 0;

  constructor(mesh: InstancedMesh, { level, passes, root }: Membership) {
    this.#mesh = mesh;
    this.#root = root;
    this.#passes = passes;
    this.#objects = new InstanceObjects(level);
    this.#matrices = new InstanceBuffers((attribute) => releaseThrough(mesh, attribute));
    this.#colors = new InstanceBuffers((attribute) => releaseThrough(mesh, attribute));
    this.#ungate = gate(mesh, (frustum) => this.#isAllowed(frustum));
  }

  sync(): void {
    const mesh = this.#mesh;
    const placed = this.#placed;
    const matrices = mesh.instanceMatrix;
    const shape = boxOf(mesh);
    const world = signatureOf(mesh.matrixWorld);
    const root = signatureOf(this.#root.matrixWorld);
    const hasSameInstances =
      matrices === placed.matrices &&
      matrices.version === placed.version &&
      mesh.count === this.#objects.indices.length;
    if (hasSameInstances && shape === placed.shape && world === placed.world && root === placed.root) return;
    this.#placed = { matrices, version: matrices.version, shape, world, root };
    this.#objects.truncate(mesh.count);
    for (let instance = 0; instance < mesh.count; instance++) {
      mesh.getMatrixAt(instance, matrix);
      this.#objects.place(instance, shape, matrix.premultiply(mesh.matrixWorld));
    }
  }

  apply(depth: number): void {
    const mesh = this.#mesh;
    const { indices } = this.#objects;
    this.#needed[depth] ??= new List();
    const needed = this.#needed[depth];
    needed.count = 0;
    for (let instance = 0; instance < indices.length; instance++) {
      const index = indices[instance];
      if (index !== undefined && this.#passes.needs(index, mesh)) needed.push(instance);
    }
    if (!needsOwnBuffers(mesh)) {
      // The renderer would otherwise work it out from the few instances that it is given.
      if (!mesh.boundingSphere) mesh.computeBoundingSphere();
      const { instanceMatrix, instanceColor } = mesh;
      this.#matrices.gather(instanceMatrix.array, 16, needed, depth);
      if (instanceColor)
        this.#colors.gather(instanceColor.array, instanceColor.itemSize, needed, depth, scaleOf(instanceColor));
    }
    this.resume(depth);
  }

  resume(depth: number): void {
    const mesh = this.#mesh;
    this.#current = this.#needed[depth];
    if (!this.#current || needsOwnBuffers(mesh)) return;
    this.#ownMatrices = mesh.instanceMatrix;
    this.#ownColors = mesh.instanceColor;
    this.#ownCount = mesh.count;
    mesh.instanceMatrix = this.#matrices.at(depth);
    mesh.instanceColor &&= this.#colors.at(depth);
    mesh.count = this.#current.count;
  }

  restore(): void {
    this.#current = undefined;
    if (!this.#ownMatrices) return;
    this.#mesh.instanceMatrix = this.#ownMatrices;
    this.#mesh.instanceColor = this.#ownColors;
    this.#mesh.count = this.#ownCount;
    this.#ownMatrices = undefined;
  }

  dispose(): void {
    this.restore();
    this.#ungate();
    this.#objects.truncate(0);
    this.#matrices.dispose();
    this.#colors.dispose();
  }

  #isAllowed(frustum: Frustum): boolean {
    if (!this.#current) return true;
    const { items, count } = this.#current;
    for (let at = 0; at < count; at++) {
      if (this.#passes.allows(frustum, this.#objects.indices[items[at]] as number)) return true;
    }
    return false;
  }
}

/** glTF may hold colours as unsigned bytes or shorts, which stand for 0 to 1. */
function scaleOf({ normalized, array }: InstancedBufferAttribute): number {
  return normalized && !(array instanceof Float32Array) ? 1 / (256 ** array.BYTES_PER_ELEMENT - 1) : 1;
}

/** Such a mesh is drawn whole or not at all. Its other data must line up with its matrices, or its hook may write to them. */
function needsOwnBuffers({ geometry, morphTexture, onBeforeRender }: InstancedMesh): boolean {
  if (morphTexture || onBeforeRender !== Object3D.prototype.onBeforeRender) return true;
  for (const name in geometry.attributes) {
    const attribute = geometry.attributes[name];
    if ('meshPerAttribute' in ('data' in attribute ? attribute.data : attribute)) return true;
  }
  return false;
}

/** What BatchedMesh keeps of an instance. It has no public way to list those that exist. */
interface InstanceInfo {
  active: boolean;
  visible: boolean;
  geometryIndex: number;
}

/** While it is rendered, the instances that are not needed are invisible. */
export class BatchedMember implements Member {
  readonly #mesh: BatchedMesh;
  readonly #passes: Passes;
  readonly #objects: InstanceObjects;
  /** For each depth of render, the instances that it does not need. */
  readonly #unneeded: List<number>[] = [];
  #hidden: List<number> | undefined;

  constructor(mesh: BatchedMesh, { level, passes }: Membership) {
    this.#mesh = mesh;
    this.#passes = passes;
    this.#objects = new InstanceObjects(level);
  }

  get #instances(): InstanceInfo[] {
    return Reflect.get(this.#mesh, '_instanceInfo');
  }

  sync(): void {
    const mesh = this.#mesh;
    const instances = this.#instances;
    this.#objects.truncate(instances.length);
    for (let instance = 0; instance < instances.length; instance++) {
      const { active, visible, geometryIndex } = instances[instance];
      const shape = active && visible ? mesh.getBoundingBoxAt(geometryIndex, box) : null;
      if (shape) mesh.getMatrixAt(instance, matrix).premultiply(mesh.matrixWorld);
      this.#objects.place(instance, shape ?? undefined, matrix);
    }
  }

  apply(depth: number): void {
    const { indices } = this.#objects;
    this.#unneeded[depth] ??= new List();
    const unneeded = this.#unneeded[depth];
    unneeded.count = 0;
    for (let instance = 0; instance < indices.length; instance++) {
      const index = indices[instance];
      if (index !== undefined && !this.#passes.needs(index, this.#mesh)) unneeded.push(instance);
    }
    this.resume(depth);
  }

  resume(depth: number): void {
    this.#hidden = this.#unneeded[depth];
    this.#setVisible(false);
  }

  restore(): void {
    this.#setVisible(true);
    this.#hidden = undefined;
  }

  #setVisible(isVisible: boolean): void {
    const hidden = this.#hidden;
    for (let at = 0; hidden && at < hidden.count; at++) this.#mesh.setVisibleAt(hidden.items[at], isVisible);
  }

  dispose(): void {
    this.restore();
    this.#objects.truncate(0);
  }
}
