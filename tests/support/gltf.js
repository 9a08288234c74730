// Independent readers: glTF-Transform with the makers' own decoders, the Khronos validator and three.js.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Logger, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3d';
import validator from 'gltf-validator';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);

export const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({
    'draco3d.decoder': await draco.createDecoderModule(),
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.decoder': MeshoptDecoder,
    'meshopt.encoder': MeshoptEncoder,
  });

/** The codes of the errors that the validator finds in a file. */
export async function validationErrors(path) {
  const externalResourceFunction = async (uri) => readFileSync(join(dirname(path), decodeURIComponent(uri)));
  const { issues } = await validator.validateBytes(readFileSync(path), { externalResourceFunction, maxIssues: 0 });
  return [...new Set(issues.messages.filter(({ severity }) => severity === 0).map(({ code }) => code))];
}

/** The JSON of a .gltf or a GLB. */
export function jsonOf(bytes) {
  const isGlb = bytes.toString('latin1', 0, 4) === 'glTF';
  return JSON.parse(isGlb ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes);
}

/** The same file with `change` made to its JSON. */
export function patched(bytes, change) {
  const json = jsonOf(bytes);
  change(json);
  const text = Buffer.from(JSON.stringify(json));
  if (bytes.toString('latin1', 0, 4) !== 'glTF') return text;
  const chunk = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const glb = Buffer.concat([bytes.subarray(0, 20), chunk, bytes.subarray(20 + bytes.readUInt32LE(12))]);
  glb.writeUInt32LE(glb.length, 8);
  glb.writeUInt32LE(chunk.length, 12);
  return glb;
}

const CORNERS = {
  4: { count: (n) => Math.floor(n / 3), of: (i) => [3 * i, 3 * i + 1, 3 * i + 2] },
  5: { count: (n) => n - 2, of: (i) => [i, i + 1 + (i % 2), i + 2 - (i % 2)] },
  6: { count: (n) => n - 2, of: (i) => [i + 1, i + 2, 0] },
};

/** Skin weights count by their shares, since those that come out of Draco are rescaled to sum to one. The rest count as 32-bit floats, as a GPU reads them. */
function meaning(attribute, values) {
  const total = values.reduce((sum, value) => sum + value);
  return attribute === 'WEIGHTS_0' ? values.map((weight) => (weight / total).toFixed(3)) : values.map(Math.fround);
}

/** Each triangle of a node in order, as text that holds its material and every value of its corners. */
export function trianglesOf(node) {
  return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const corners = CORNERS[primitive.getMode()];
    const indices = primitive.getIndices()?.getArray();
    const count = indices?.length ?? primitive.getAttribute('POSITION')?.getCount() ?? 0;
    const attributes = [primitive, ...primitive.listTargets()].flatMap((owner) =>
      owner
        .listSemantics()
        .toSorted()
        .map((name) => [name, owner.getAttribute(name)]),
    );
    const vertex = (corner) =>
      attributes.map(([name, all]) => meaning(name, all.getElement(indices?.[corner] ?? corner, []))).join('|');
    const material = primitive.getMaterial()?.getName();
    return Array.from({ length: corners?.count(count) ?? 0 }, (_, i) => `${material}: ${corners.of(i).map(vertex)}`);
  });
}

/** The triangles of each named mesh of a file. */
export async function meshesOf(path) {
  const nodes = (await io.read(path)).getRoot().listNodes();
  return Object.fromEntries(nodes.filter((node) => node.getMesh()).map((node) => [node.getName(), trianglesOf(node)]));
}

export function loadInThree(path) {
  // Node cannot decode images, and no test here needs them.
  const loader = new GLTFLoader().register(() => ({ name: 'no-textures', loadTexture: async () => null }));
  return loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, '');
}

/** Where three.js puts each vertex of a mesh, at a time in the file's first clip. */
export async function posedByThree(path, name, time) {
  const { scene, animations } = await loadInThree(path);
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  mixer.setTime(time);
  scene.updateMatrixWorld();
  const points = [];
  scene.getObjectByName(name).traverse((mesh) => {
    for (let i = 0; i < (mesh.geometry?.attributes.position.count ?? 0); i++) {
      points.push(mesh.getVertexPosition(i, new Vector3()).toArray().join());
    }
  });
  return points;
}
