// A planting as a few instanced meshes, filled for each render with the plants that it needs at their LODs.
import {
  type ArrayCamera,
  Box3,
  type Camera,
  Frustum,
  Group,
  InstancedMesh,
  Matrix4,
  type Mesh,
  type Scene,
  Sphere,
} from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { notNegative, refuse } from '../runtime/arguments.ts';
import { boxOf } from './bounds.ts';
import { InstanceBuffers, releaseThrough } from './instance-buffers.ts';
import { drawsShadow, findLights, type ShadowLight } from './lights.ts';
import { List } from './list.ts';
import { Nodes, requireGltf } from './nodes.ts';
import { PlantCells } from './plant-cells.ts';
import { listenToRenders, type Render, requireScene } from './renders.ts';
import { LodMemory, LodRule, ScreenScale } from './screen-size.ts';
import type * as api from './types.d.ts';

const OPTIONS = ['models', 'minScreenSize', 'castShadow', 'receiveShadow'];

/** One LOD of one model. Its meshes, one for each material, share their matrices. */
interface Batch {
  meshes: InstancedMesh[];
  buffers: InstanceBuffers;
  plants: List<number>;
  /** How many it has at each depth of render. */
  counts: number[];
}

interface Model {
  plants: PlantCells;
  batches: Batch[];
  thresholds: number[];
  memory: LodMemory;
}

/** A model as the files have it: the meshes of each LOD, and the nodes that place it. */
interface Source {
  lods: Mesh[][];
  placed: InstancedMesh[];
}

export const createPlanting: typeof api.createPlanting = async (scene, plants, options = {}) => {
  requireScene(scene);
  requireGltf(plants, 'plants');
  const rule = new LodRule(options, OPTIONS);
  if (options.models !== undefined) requireGltf(options.models, 'options.models');
  for (const key of ['castShadow', 'receiveShadow'] as const) {
    if (typeof (options[key] ?? true) !== 'boolean') refuse(options[key], `options.${key}`, 'true or false');
  }
  return new Planting(scene, await findSources(plants, options.models), rule, options);
};

/** The export of the plants names each mesh for its model, and that of the models names its nodes `Model_LOD0` and on. */
async function findSources(plants: GLTF, models: GLTF | undefined): Promise<Source[]> {
  const nodes = await Nodes.of(plants);
  const modelNodes = models && (await Nodes.of(models));
  const nodeCalled = new Map(modelNodes?.objects.map((_, node) => [modelNodes.nameOf(node), node]));
  const { json } = plants.parser;
  const sources = new Map<number, Source>();
  plants.scene.updateMatrixWorld(true);
  for (const node of nodes.objects.keys()) {
    const meshes = nodes.meshesOf(node).filter((mesh) => 'isInstancedMesh' in mesh) as InstancedMesh[];
    if (meshes.length === 0) continue;
    const index: number = json.nodes[node].mesh;
    const source = sources.get(index) ?? { lods: [meshes], placed: [] };
    sources.set(index, source);
    source.placed.push(meshes[0]);
    while (modelNodes) {
      const coarse = nodeCalled.get(`${json.meshes[index].name}_LOD${source.lods.length}`);
      if (coarse === undefined) break;
      source.lods.push(modelNodes.meshesOf(coarse));
    }
  }
  if (sources.size === 0) throw new Error('plants has no instanced meshes. Export the planting as “GLB, instanced”.');
  if (models && [...sources.values()].every(({ lods }) => lods.length === 1)) {
    throw new Error('options.models has no LOD of these plants. Export “Plant models” from the same project.');
  }
  return [...sources.values()];
}

function matricesOf(placed: InstancedMesh[]): Float32Array {
  const matrices = new Float32Array(placed.reduce((sum, { count }) => sum + count, 0) * 16);
  const matrix = new Matrix4();
  let next = 0;
  for (const mesh of placed) {
    for (let instance = 0; instance < mesh.count; instance++) {
      mesh.getMatrixAt(instance, matrix);
      matrix.premultiply(mesh.matrixWorld).toArray(matrices, 16 * next++);
    }
  }
  return matrices;
}

class Planting implements api.Planting {
  readonly group = new Group();
  readonly count: number;
  drawn = 0;
  readonly #scene: Scene;
  readonly #rule: LodRule;
  readonly #models: Model[];
  readonly #castsShadow: boolean;
  readonly #stopListening: () => void;
  // The rest is the state of one render, in the space of the group.
  readonly #screen = new ScreenScale();
  readonly #lights = new List<ShadowLight>();
  readonly #frusta: Frustum[] = [];
  #frustumCount = 0;
  /** Spheres around the lights whose frusta cannot be told beforehand. */
  readonly #lamps: Sphere[] = [];
  #lampCount = 0;

  constructor(scene: Scene, sources: Source[], rule: LodRule, options: api.PlantingOptions) {
    const { castShadow = true, receiveShadow = true } = options;
    const minSize = notNegative(options.minScreenSize, 'options.minScreenSize', 0.004);
    const batchOf = (originals: Mesh[]): Batch => {
      const meshes = originals.map(({ geometry, material, name }) => {
        const mesh = new InstancedMesh(geometry, material, 0);
        // It is culled plant by plant. With no sphere, the renderer would work one out for sorting.
        return Object.assign(mesh, {
          name,
          castShadow,
          receiveShadow,
          frustumCulled: false,
          boundingSphere: new Sphere(),
        });
      });
      if (meshes.length > 0) this.group.add(...meshes);
      return {
        meshes,
        buffers: new InstanceBuffers((attribute) => releaseThrough(meshes[0], attribute)),
        plants: new List(),
        counts: [],
      };
    };
    this.#models = sources.map(({ lods, placed }) => {
      const box = lods[0].reduce((box, mesh) => box.union(boxOf(mesh)), new Box3());
      const plants = new PlantCells(box.getBoundingSphere(new Sphere()), matricesOf(placed));
      const memory = new LodMemory(plants.spheres.length / 4);
      return { plants, batches: lods.map(batchOf), thresholds: rule.thresholds(lods.length, minSize), memory };
    });
    this.count = this.#models.reduce((sum, { plants }) => sum + plants.spheres.length / 4, 0);
    this.#scene = scene;
    this.#rule = rule;
    this.#castsShadow = castShadow;
    this.group.name = 'Planting';
    scene.add(this.group);
    this.#stopListening = listenToRenders(scene, {
      begin: (render) => this.#begin(render),
      resume: (render) => this.#useBuffers(render),
    });
  }

  dispose(): void {
    this.#stopListening();
    this.group.removeFromParent();
    for (const { meshes, buffers } of this.#models.flatMap(({ batches }) => batches)) {
      if (meshes.length > 0) buffers.dispose();
      for (const mesh of meshes) mesh.dispose();
    }
  }

  #begin(render: Render): void {
    this.#findViews(render);
    for (const model of this.#models) {
      this.#choosePlants(model, render.camera);
      for (const { meshes, buffers, plants, counts } of model.batches) {
        if (meshes.length > 0) buffers.gather(model.plants.matrices, 16, plants, render.depth);
        counts[render.depth] = plants.count;
      }
    }
    this.#useBuffers(render);
  }

  #useBuffers({ depth }: Render): void {
    this.drawn = 0;
    for (const { batches } of this.#models) {
      for (const { meshes, buffers, counts } of batches) {
        for (const mesh of meshes) {
          mesh.instanceMatrix = buffers.at(depth);
          mesh.count = counts[depth];
        }
        this.drawn += counts[depth];
      }
    }
  }

  #findViews({ camera, renderer }: Render): void {
    toGroup.copy(this.group.matrixWorld).invert();
    this.#screen.setCamera(camera, toGroup);
    this.#frustumCount = 0;
    this.#lampCount = 0;
    if ('isArrayCamera' in camera) for (const eye of (camera as ArrayCamera).cameras) this.#addFrustum(eye);
    else this.#addFrustum(camera);

    this.#lights.count = 0;
    if (this.#castsShadow && renderer.shadowMap.enabled) findLights(this.#scene, this.#lights);
    for (let at = 0; at < this.#lights.count; at++) {
      const light = this.#lights.items[at];
      if (!drawsShadow(renderer, light)) continue;
      if ('isDirectionalLight' in light || 'isSpotLight' in light) {
        light.shadow.updateMatrices(light);
        this.#addFrustum(light.shadow.camera);
      } else {
        this.#lamps[this.#lampCount] ??= new Sphere();
        const lamp = this.#lamps[this.#lampCount++];
        lamp.center.setFromMatrixPosition(light.matrixWorld);
        lamp.radius = Reflect.get(light, 'distance') || Number.POSITIVE_INFINITY;
        lamp.applyMatrix4(toGroup);
      }
    }
  }

  #addFrustum(camera: Camera): void {
    this.#frusta[this.#frustumCount] ??= new Frustum();
    toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.group.matrixWorld);
    this.#frusta[this.#frustumCount++].setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth);
  }

  #choosePlants({ plants, batches, thresholds, memory }: Model, camera: Camera): void {
    const screen = this.#screen;
    const lods = memory.of(camera);
    const minSize = thresholds[thresholds.length - 1] * (1 - this.#rule.hysteresis);
    for (const batch of batches) batch.plants.count = 0;
    for (const cell of plants.cells) {
      if (screen.sizeOf(cell.maxRadius, cell.box.distanceToPoint(screen.eye)) < minSize) continue;
      if (!this.#isInView(cell.box.getBoundingSphere(sphere))) continue;
      for (let plant = cell.start; plant < cell.end; plant++) {
        sphere.center.fromArray(plants.spheres, plant * 4);
        sphere.radius = plants.spheres[plant * 4 + 3];
        const size = screen.sizeOf(sphere.radius, sphere.center.distanceTo(screen.eye));
        lods[plant] = this.#rule.choose(size, thresholds, lods[plant]);
        if (lods[plant] < batches.length && this.#isInView(sphere)) batches[lods[plant]].plants.push(plant);
      }
    }
  }

  /** Whether the camera or a shadow map may see a sphere. */
  #isInView(bounds: Sphere): boolean {
    for (let index = 0; index < this.#frustumCount; index++)
      if (this.#frusta[index].intersectsSphere(bounds)) return true;
    for (let index = 0; index < this.#lampCount; index++) if (this.#lamps[index].intersectsSphere(bounds)) return true;
    return false;
  }
}

const toGroup = new Matrix4();
const toClip = new Matrix4();
const sphere = new Sphere();
