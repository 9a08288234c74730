// Room culling of an InstancedMesh or a BatchedMesh, instance by instance. Between renders, each is as the user left it.
import { type BatchedMesh, Box3, type InstancedBufferAttribute, type InstancedMesh, Matrix4 } from 'three';
import type { Level } from '../runtime/level.ts';
import { InstanceBuffers, releaseThrough } from './instance-buffers.ts';
import { boxOf, gate, type Member, type Membership, signatureOf } from './members.ts';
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
    if (!shape || shape.isEmpty() || !Number.isFinite(signatureOf(world))) {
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
  readonly #passes: Passes;
  readonly #objects: InstanceObjects;
  readonly #matrices: InstanceBuffers;
  readonly #colors: InstanceBuffers;
  readonly #ungate: () => void;
  readonly #needed: number[] = [];
  #signature = Number.NaN;
  /** The mesh's own, while it has others. */
  #ownMatrices: InstancedBufferAttribute | undefined;
  #ownColors: InstancedBufferAttribute | null = null;
  #ownCount = 0;
  #isApplied = false;

  constructor(mesh: InstancedMesh, { level, passes }: Membership) {
    this.#mesh = mesh;
    this.#passes = passes;
    this.#objects = new InstanceObjects(level);
    this.#matrices = new InstanceBuffers((attribute) => releaseThrough(mesh, attribute));
    this.#colors = new InstanceBuffers((attribute) => releaseThrough(mesh, attribute));
    const isAllowed = (frustum: Parameters<Passes['allows']>[0]): boolean =>
      this.#needed.some((instance) => passes.allows(frustum, this.#objects.indices[instance] as number));
    this.#ungate = gate(mesh, (frustum) => !this.#isApplied || isAllowed(frustum));
  }

  sync(): void {
    const mesh = this.#mesh;
    const signature = signatureOf(mesh.matrixWorld) + mesh.instanceMatrix.version * 1e3 + mesh.geometry.id;
    if (signature === this.#signature && mesh.count === this.#objects.indices.length) return;
    this.#signature = signature;
    this.#objects.truncate(mesh.count);
    for (let instance = 0; instance < mesh.count; instance++) {
      mesh.getMatrixAt(instance, matrix);
      this.#objects.place(instance, boxOf(mesh), matrix.premultiply(mesh.matrixWorld));
    }
  }

  apply(depth: number): void {
    const mesh = this.#mesh;
    const needed = this.#needed;
    const { indices } = this.#objects;
    needed.length = 0;
    for (let instance = 0; instance < indices.length; instance++) {
      const index = indices[instance];
      if (index !== undefined && this.#passes.needs(index, mesh.castShadow)) needed.push(instance);
    }
    this.#isApplied = true;
    if (hasOtherInstanceData(mesh)) return;
    // The renderer would otherwise work it out from the few instances that it is given.
    if (!mesh.boundingSphere) mesh.computeBoundingSphere();
    const { instanceMatrix, instanceColor } = mesh;
    const matrices = this.#matrices.gather(instanceMatrix.array, 16, needed, needed.length, depth);
    const colors =
      instanceColor && this.#colors.gather(instanceColor.array, instanceColor.itemSize, needed, needed.length, depth);
    this.#ownMatrices = instanceMatrix;
    this.#ownColors = instanceColor;
    this.#ownCount = mesh.count;
    mesh.instanceMatrix = matrices;
    mesh.instanceColor = colors;
    mesh.count = needed.length;
  }

  restore(): void {
    this.#isApplied = false;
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
}

/** Such a mesh is drawn whole or not at all, since that data would no longer line up with the matrices. */
function hasOtherInstanceData({ geometry, morphTexture }: InstancedMesh): boolean {
  if (morphTexture) return true;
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
  readonly #hidden: number[] = [];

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

  apply(): void {
    const { indices } = this.#objects;
    for (let instance = 0; instance < indices.length; instance++) {
      const index = indices[instance];
      if (index === undefined || this.#passes.needs(index, this.#mesh.castShadow)) continue;
      this.#mesh.setVisibleAt(instance, false);
      this.#hidden.push(instance);
    }
  }

  restore(): void {
    for (const instance of this.#hidden) this.#mesh.setVisibleAt(instance, true);
    this.#hidden.length = 0;
  }

  dispose(): void {
    this.restore();
    this.#objects.truncate(0);
  }
}
