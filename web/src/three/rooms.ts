// Room culling of a loaded level, and of whatever else the game adds to it.
import { type BatchedMesh, type InstancedMesh, Mesh, type Object3D, type Scene } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { refuse } from '../runtime/arguments.ts';
import { Level } from '../runtime/level.ts';
import type { Point, Portal } from '../runtime/types.d.ts';
import { setHidden } from './hiding.ts';
import { BatchedMember, InstancedMember } from './instances.ts';
import { bakedMember, type Member, type Membership, MovingMember } from './members.ts';
import { meshesUnder, Nodes, requireGltf } from './nodes.ts';
import { Passes } from './passes.ts';
import { listenToRenders, type Render, requireScene } from './renders.ts';
import type * as api from './types.d.ts';

/** The meshes that mark bounds and portals, with Blender's number of a copy. */
const MARKER_NAME = /-(bound|portal)(\.\d+)?\s*$/i;

export const cullRooms: typeof api.cullRooms = async (scene, gltf, sidecar) => {
  if (!Mesh.prototype.intersectsFrustum) throw new Error('cullery/three needs three.js r186 or later.');
  requireScene(scene);
  requireGltf(gltf, 'gltf');
  const nodes = await Nodes.of(gltf);
  const level = await Level.load(sidecar);
  const mismatch = findMismatch(gltf, nodes, level.nodes);
  if (mismatch) {
    level.close();
    throw new Error(`The sidecar is of another file: ${mismatch}. Write it again.`);
  }
  return new RoomCulling(scene, gltf, nodes, level);
};

function findMismatch(gltf: GLTF, nodes: Nodes, baked: Uint32Array): string | undefined {
  const hasMesh = (node: number): boolean => gltf.parser.json.nodes[node]?.mesh !== undefined;
  const lacking = baked.find((node) => !hasMesh(node));
  if (lacking !== undefined) return `node ${lacking} of this one has no mesh`;
  const shown = new Set<Object3D>();
  gltf.scene.traverse((object) => shown.add(object));
  const isObject = (node: number): boolean =>
    hasMesh(node) && shown.has(nodes.objects[node]) && !MARKER_NAME.test(nodes.nameOf(node));
  const objects = [...nodes.objects.keys()].filter(isObject).length;
  const known = baked.filter(isObject).length;
  return known < objects ? `it knows ${known} of this one's ${objects} objects` : undefined;
}

class RoomCulling implements api.RoomCulling {
  enabled = true;
  readonly #level: Level;
  readonly #root: Object3D;
  readonly #passes: Passes;
  readonly #membership: Membership;
  readonly #members = new Map<Mesh, Member>();
  /** The members that have work to do in every render. */
  readonly #moving = new Set<Member>();
  readonly #instanced = new Set<Member>();
  /** For each depth of render, whether it is culled. */
  readonly #isCulled: boolean[] = [];
  readonly #markers: Mesh[];
  readonly #stopListening: () => void;

  constructor(scene: Scene, gltf: GLTF, nodes: Nodes, level: Level) {
    this.#level = level;
    this.#root = gltf.scene;
    this.#passes = new Passes(level, scene, gltf.scene);
    this.#membership = { level, passes: this.#passes, root: gltf.scene, track: (mesh) => this.#track(mesh) };
    for (const [index, node] of level.nodes.entries()) {
      for (const mesh of nodes.meshesOf(node)) {
        if ('isInstancedMesh' in mesh || 'isSkinnedMesh' in mesh) this.#track(mesh);
        else this.#members.set(mesh, bakedMember(mesh, index, this.#membership));
      }
    }
    const isObject = new Set(level.nodes);
    const isMarker = (node: number): boolean => !isObject.has(node) && MARKER_NAME.test(nodes.nameOf(node));
    this.#markers = [...nodes.objects.keys()].filter(isMarker).flatMap((node) => nodes.meshesOf(node));
    for (const marker of this.#markers) setHidden(marker, true, this);
    this.#stopListening = listenToRenders(scene, {
      begin: (render) => this.#begin(render),
      end: () => this.#end(),
      resume: (render) => this.#resume(render),
    });
  }

  get portals(): readonly Portal[] {
    return this.#level.portals;
  }

  setOpen(index: number, open: boolean): void {
    this.#level.setOpen(index, open);
  }

  roomAt(point: Point): string | null {
    this.#root.updateWorldMatrix(true, false);
    this.#level.setTransform(this.#root.matrixWorld);
    return this.#level.roomAt(point);
  }

  visibleRooms(): string[] {
    return this.#level.visibleRooms();
  }

  add(object: Object3D): void {
    if (!object?.isObject3D) refuse(object, 'object', 'an Object3D');
    for (const mesh of meshesUnder(object)) this.#track(mesh);
  }

  remove(object: Object3D): void {
    if (!object?.isObject3D) refuse(object, 'object', 'an Object3D');
    for (const mesh of meshesUnder(object)) this.#release(mesh);
  }

  dispose(): void {
    this.#stopListening();
    for (const mesh of this.#members.keys()) this.#release(mesh);
    for (const marker of this.#markers) setHidden(marker, false, this);
    this.#level.close();
  }

  #track(mesh: Mesh): void {
    this.#release(mesh);
    let member: Member;
    if ('isInstancedMesh' in mesh) member = new InstancedMember(mesh as InstancedMesh, this.#membership);
    else if ('isBatchedMesh' in mesh) member = new BatchedMember(mesh as BatchedMesh, this.#membership);
    else member = new MovingMember(mesh, this.#membership);
    this.#members.set(mesh, member);
    this.#moving.add(member);
    if (member.apply) this.#instanced.add(member);
  }

  #release(mesh: Mesh): void {
    const member = this.#members.get(mesh);
    if (!member) return;
    member.dispose();
    this.#members.delete(mesh);
    this.#moving.delete(member);
    this.#instanced.delete(member);
  }

  #begin(render: Render): void {
    this.#isCulled[render.depth] = false;
    // A level that is scaled to nothing draws nothing anyway.
    if (!this.enabled || !(Math.abs(this.#root.matrixWorld.determinant()) > 0)) return;
    this.#level.setTransform(this.#root.matrixWorld);
    for (const member of this.#moving) member.sync?.();
    if (!this.#passes.begin(render)) return;
    this.#isCulled[render.depth] = true;
    for (const member of this.#instanced) member.apply?.(render.depth);
  }

  #resume(render: Render): void {
    if (!this.#isCulled[render.depth]) return;
    // This is for `visibleRooms`, which would otherwise be the mirror's.
    this.#passes.begin(render);
    for (const member of this.#instanced) member.resume?.(render.depth);
  }

  #end(): void {
    this.#passes.end();
    for (const member of this.#instanced) member.restore?.();
  }
}
