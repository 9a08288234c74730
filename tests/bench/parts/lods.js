// LODs against gltfpack's, on real files. docs/performance.md gives the method.
import { readdirSync, readFileSync } from 'node:fs';
import { pack } from 'gltfpack';
import { simplify } from '../../../pkg/api.node.js';
import { io, jsonOf } from '../../support/gltf.js';
import { LodModel, Surface, sizeOf } from '../../support/lods.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { reported, under } from '../results.js';

const RATIOS = [0.5, 0.25, 0.1];
const MODES = [[], ['-sp'], ['-sp', '-sv']];
/** What Cullery keeps too: names, extras, materials and every attribute. */
const KEEP = ['-kn', '-ke', '-km', '-kv'];
const SEARCH_STEPS = 7;
const ROUNDS = 3;

async function gltfpack(input, ...flags) {
  let output;
  await pack(['-i', 'in.glb', '-o', 'out.glb', ...flags], { read: () => input, write: (_, bytes) => (output = bytes) });
  return Buffer.from(output);
}

async function cullery(input, options) {
  const made = await simplify(new File([input], 'in.glb'), options);
  return Buffer.from(await (await made.toGlb()).arrayBuffer());
}

/** A LOD of a model at rest, and halfway through its first clip if it has one. */
async function surfacesOf(glb, lod, samples) {
  const model = await LodModel.load(glb);
  const surfaces = [new Surface(model.soupAt(lod), samples)];
  if (model.gltf.animations.length > 0) surfaces.push(new Surface(model.pose(0.5).soupAt(lod), samples));
  return surfaces;
}

/** Over the three LODs: Cullery's triangles, and the fewest that each mode of gltfpack needs for no more error. */
async function trianglesAtEqualError(input) {
  const soup = (await LodModel.load(input)).soupAt(0);
  const samples = Math.max(600, Math.min(soup.length / 9, 20_000));
  const originals = await surfacesOf(input, 0, samples);
  const measure = async (glb, lod) => {
    const surfaces = await surfacesOf(glb, lod, samples);
    const errors = surfaces.map((surface, pose) => originals[pose].distanceTo(surface));
    return { triangles: surfaces[0].triangles, error: Math.max(...errors) };
  };
  const output = await cullery(input);
  const ours = [];
  for (const lod of [1, 2, 3]) ours.push(await measure(output, lod));
  const slack = sizeOf(soup) * 1e-5;

  const fewest = [];
  for (const mode of MODES) {
    const tried = new Map([[0, { triangles: originals[0].triangles, error: 0 }]]);
    for (const { error } of ours) {
      // The ratio is a hundredth to this power.
      let [passing, failing] = [0, 1];
      for (let step = 0; step < SEARCH_STEPS; step++) {
        const power = (passing + failing) / 2;
        const flags = ['-si', `${0.01 ** power}`, '-se', '1', '-noq', ...KEEP, ...mode];
        if (!tried.has(power)) tried.set(power, await measure(await gltfpack(input, ...flags), 0));
        if (tried.get(power).error <= error + slack) passing = power;
        else failing = power;
      }
    }
    const within = ({ error }) => [...tried.values()].filter((own) => own.error <= error + slack);
    fewest.push(ours.map((lod) => Math.min(...within(lod).map(({ triangles }) => triangles))));
  }
  const sum = (numbers) => numbers.reduce((total, each) => total + each);
  return {
    ours: sum(ours.map(({ triangles }) => triangles)),
    usual: sum(fewest[0]),
    best: sum(ours.map((_, lod) => Math.min(...fewest.map((mode) => mode[lod])))),
    worstError: Math.max(...ours.map(({ error }) => error)) / sizeOf(soup),
  };
}

function bytesBesideImages(glb) {
  const { images = [], bufferViews } = jsonOf(glb);
  return images.reduce((rest, { bufferView }) => rest - bufferViews[bufferView].byteLength, glb.length);
}

/** The medians of Cullery's time and gltfpack's, which take turns. */
async function times(inputs) {
  const ofPeer = async (input) => {
    await gltfpack(input, '-cc', ...KEEP);
    for (const ratio of RATIOS) await gltfpack(input, '-si', `${ratio}`, '-se', '1', '-sp', '-cc', ...KEEP);
  };
  const rounds = [[], []];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [side, run] of [(input) => cullery(input, { compress: true }), ofPeer].entries()) {
      const start = performance.now();
      for (const input of inputs) await run(input);
      if (round > 0) rounds[side].push(performance.now() - start);
    }
  }
  return rounds.map((all) => all.sort((a, b) => a - b)[(ROUNDS - 1) / 2]);
}

export async function lods() {
  if (!hasRealFiles) return [];
  const props = readdirSync(realFile('props'), { recursive: true }).filter((name) => /\.gl(b|tf)$/.test(name));
  const sets = {
    props: props.map((name) => `props/${name}`),
    zdm2: ['levels/plain/zdm2.glb'],
    outfit: ['characters/m_suit_hat.glb'],
  };
  const rows = [];
  for (const [name, paths] of Object.entries(sets)) {
    // Side files are packed in, so that neither side reads from a disk.
    const inputs = [];
    for (const path of paths.map(realFile))
      inputs.push(name === 'props' ? Buffer.from(await io.writeBinary(await io.read(path))) : readFileSync(path));
    const [ourTime, peerTime] = await times(inputs);
    const total = { ours: 0, usual: 0, best: 0, ourBytes: 0, peerBytes: 0, exactBytes: 0, worstError: 0 };
    for (const input of inputs) {
      const { worstError, ...triangles } = await trianglesAtEqualError(input);
      for (const [key, count] of Object.entries(triangles)) total[key] += count;
      total.worstError = Math.max(total.worstError, worstError);
      const siblings = await cullery(input, { layout: 'siblings' });
      total.ourBytes += bytesBesideImages(await cullery(input, { layout: 'siblings', compress: true }));
      total.peerBytes += bytesBesideImages(await gltfpack(siblings, '-cc', ...KEEP));
      total.exactBytes += bytesBesideImages(await gltfpack(siblings, '-cc', '-vtf', ...KEEP));
    }
    rows.push(
      reported(`Triangles in the three LODs of the ${name}`, total.ours),
      under('Their largest error, as a share of the size', total.worstError, 0.15),
      reported("Against gltfpack's usual mode at equal error", total.ours / total.usual),
      under('Against its best mode for each LOD', total.ours / total.best, name === 'props' ? 0.5 : 1),
      reported('Compressed kB beside the images', total.ourBytes / 1000),
      under('Against gltfpack', total.ourBytes / total.peerBytes, 1.2),
      reported(
        'Against gltfpack with float UVs, which keep a tiled texture in place',
        total.ourBytes / total.exactBytes,
      ),
      reported('Making and compressing them, ms', ourTime),
      under('Against gltfpack', ourTime / peerTime, 1.5),
    );
  }
  return rows;
}
