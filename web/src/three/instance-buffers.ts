// The attributes of a part of an InstancedMesh's instances, packed for drawing.
import { DynamicDrawUsage, InstancedBufferAttribute, type InstancedMesh } from 'three';
import type { List } from './list.ts';

/** A render that is nested in another gets a buffer of its own, since the outer one has yet to draw from the first. */
export class InstanceBuffers {
  readonly #byDepth: InstancedBufferAttribute[] = [];
  readonly #release: (attribute: InstancedBufferAttribute) => void;

  /** `release` frees an attribute's copy on the GPU. */
  constructor(release: (attribute: InstancedBufferAttribute) => void) {
    this.#release = release;
  }

  /** Copies the items at `indices`, as floats that are multiplied by `scale`. */
  gather(
    source: ArrayLike<number>,
    itemSize: number,
    { items: indices, count }: List<number>,
    depth: number,
    scale = 1,
  ): InstancedBufferAttribute {
    let attribute = this.#byDepth[depth];
    if (!attribute || attribute.count < count) {
      if (attribute) this.#release(attribute);
      const capacity = Math.min(Math.max(count * 2, 16), Math.max(source.length / itemSize, 1));
      attribute = new InstancedBufferAttribute(new Float32Array(capacity * itemSize), itemSize).setUsage(
        DynamicDrawUsage,
      );
      this.#byDepth[depth] = attribute;
    }
    const packed = attribute.array;
    let hasChanged = false;
    for (let slot = 0; slot < count; slot++) {
      const from = indices[slot] * itemSize;
      const to = slot * itemSize;
      for (let part = 0; part < itemSize; part++) {
        const value = Math.fround(source[from + part] * scale);
        if (packed[to + part] === value) continue;
        packed[to + part] = value;
        hasChanged = true;
      }
    }
    if (hasChanged) attribute.needsUpdate = true;
    return attribute;
  }

  /** What was last gathered at a depth. */
  at(depth: number): InstancedBufferAttribute {
    return this.#byDepth[depth];
  }

  dispose(): void {
    for (const attribute of this.#byDepth.splice(0)) if (attribute) this.#release(attribute);
  }
}

/** The renderer frees the buffers that a mesh has when it is told of that mesh's end, and takes it on again at its next draw. */
export function releaseThrough(mesh: InstancedMesh, attribute: InstancedBufferAttribute): void {
  const { instanceMatrix, instanceColor } = mesh;
  mesh.instanceMatrix = attribute;
  mesh.instanceColor = null;
  mesh.dispatchEvent({ type: 'dispose' });
  mesh.instanceMatrix = instanceMatrix;
  mesh.instanceColor = instanceColor;
}
