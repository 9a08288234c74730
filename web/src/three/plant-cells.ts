// The plants of one model, sorted into square cells so that most are rejected a cell at a time.
import { Box3, Matrix4, Sphere } from 'three';

/** In metres. */
const CELL_SIZE = 32;

interface PlantCell {
  /** Around the spheres of its plants. */
  box: Box3;
  maxRadius: number;
  /** Its plants are those from `start` up to `end`. */
  start: number;
  end: number;
}

export class PlantCells {
  readonly cells: PlantCell[] = [];
  /** 16 numbers a plant. */
  readonly matrices: Float32Array;
  /** The centre and the radius of each plant's bounding sphere. */
  readonly spheres: Float32Array;

  /** `bounds` is around the model, and `unsorted` has 16 numbers a plant. */
  constructor(bounds: Sphere, unsorted: Float32Array) {
    const count = unsorted.length / 16;
    const byCell = new Map<number, number[]>();
    for (let plant = 0; plant < count; plant++) {
      const key =
        Math.floor(unsorted[plant * 16 + 12] / CELL_SIZE) * 2 ** 24 + Math.floor(unsorted[plant * 16 + 14] / CELL_SIZE);
      const members = byCell.get(key);
      if (members) members.push(plant);
      else byCell.set(key, [plant]);
    }

    this.matrices = new Float32Array(count * 16);
    this.spheres = new Float32Array(count * 4);
    const matrix = new Matrix4();
    const sphere = new Sphere();
    const box = new Box3();
    let next = 0;
    for (const members of byCell.values()) {
      const cell = { box: new Box3(), maxRadius: 0, start: next, end: next + members.length };
      for (const plant of members) {
        matrix.fromArray(unsorted, plant * 16).toArray(this.matrices, next * 16);
        sphere
          .copy(bounds)
          .applyMatrix4(matrix)
          .center.toArray(this.spheres, next * 4);
        this.spheres[next * 4 + 3] = sphere.radius;
        cell.box.union(sphere.getBoundingBox(box));
        cell.maxRadius = Math.max(cell.maxRadius, sphere.radius);
        next++;
      }
      this.cells.push(cell);
    }
  }
}
