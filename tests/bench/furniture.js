// The Furniture workspace's measurements, which run in the browser.

import raycast from 'fast-voxel-raycast';
import { RenderTargets } from '../../web/src/element/targets.ts';
import * as bench from '../../web/src/generated/bench.js';
import * as furniture from '../../web/src/generated/furniture.js';
import * as furnitureJobs from '../../web/src/generated/furniture-jobs.js';
import { Instance, startWorkspace } from './instance.js';
import { median, ROUNDS, timed, WARM_UP } from './timing.js';
import { EYE, PIECES, WORLD_SIZE, WORLDS } from './worlds.js';

const TICKS = 1000;
const SIDE = 0.499;
/** From the middle of a block to the seven targets. */
const TARGETS = [
  [0, 0, 0],
  [-SIDE, 0, -SIDE],
  [SIDE, 0, -SIDE],
  [-SIDE, 0, SIDE],
  [SIDE, 0, SIDE],
  [0, SIDE, 0],
  [0, -SIDE, 0],
];

const { page, worker } = await startWorkspace('furniture', furniture, furnitureJobs);
const fetched = async (path) => ({ path, bytes: new Uint8Array(await (await fetch(path)).arrayBuffer()) });
const file = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });

/** The same rule on the peer: the cells of both ends are ignored, and a sixth see-through block stops a ray. */
function peerOn(blockAt, targets) {
  const [width, height, length] = WORLD_SIZE;
  const cells = new Uint8Array(width * height * length).map((_, index) =>
    blockAt(index % width, Math.floor(index / width / length), Math.floor(index / width) % length),
  );
  const indexOf = (x, y, z) => x + (z + y * length) * width;
  const direction = [0, 0, 0];
  const first = indexOf(...EYE.map(Math.floor));
  let last = 0;
  let passed = 0;
  const stops = (x, y, z) => {
    const index = indexOf(x, y, z);
    return cells[index] !== 0 && index !== first && index !== last && (cells[index] === 1 || ++passed > 5);
  };
  return () => {
    const clear = new Uint8Array(targets.length / 3);
    for (let ray = 0, at = 0; ray < clear.length; ray++, at += 3) {
      for (let axis = 0; axis < 3; axis++) direction[axis] = targets[at + axis] - EYE[axis];
      last = indexOf(targets[at] | 0, targets[at + 1] | 0, targets[at + 2] | 0);
      passed = 0;
      clear[ray] = !raycast(
        stops,
        EYE,
        direction,
        Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2),
      );
    }
    return clear;
  };
}

export async function culling(world) {
  const items = file('items.yml', 'crate: {Mechanics: {furniture: {hitbox: {barrier: "0,0,0"}}}}');
  const rows = PIECES.map((position, index) => `${index},crate,${position},0`);
  const sources = {
    model: await fetched(`${world}.schem`),
    sideFiles: [
      { path: 'nexo.zip', bytes: furnitureJobs.bundleNexo([items]).bytes },
      file('a.csv', ['id,item,x,y,z,yaw', ...rows].join('\n')),
    ],
  };
  const addFiles = { type: 'addFiles', bundles: ['nexo.zip'], placements: 'a.csv' };
  const build = worker.run(worker.open(sources), addFiles, sources);
  const simulation = worker.unpack(build, (document) => new furnitureJobs.Simulation(document, ...EYE, ''));
  const benchModule = await Instance.start({ ...bench, missingPage: bench.missingBuildPage }, 'bench');
  const caster = benchModule.unpack(build, (document) => new bench.VoxelCaster(document));

  const targets = Float32Array.from(
    PIECES.flatMap(([x, y, z]) => TARGETS.flatMap(([dx, dy, dz]) => [x + dx, y + 0.5 + dy, z + dz])),
  );
  const peer = peerOn(WORLDS[world], targets);
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => [
    timed(() => caster.cast(EYE, targets)),
    timed(peer),
  ]).slice(WARM_UP);
  const [[, ourAnswers], [, theirAnswers]] = rounds[0];

  const [time, rays] = timed(() => Array.from({ length: TICKS }, () => simulation.tick()));
  const pieces = simulation.report().furniture;
  if (pieces.filter(({ reason }) => ['occluded', 'ray-clear'].includes(reason)).length !== PIECES.length)
    throw new Error('Not every piece is decided by rays.');
  const check = () => {
    const result = worker.run(build, { type: 'check', settings: { leastInSight: 10 } });
    return worker.unpack(result, (message) => simulation.reportWithCheck(message));
  };
  const [checking, { checked }] = world === 'town' ? timed(check) : [0, {}];
  return {
    check: checked && { time: checking, ...checked },
    ours: median(rounds.map(([[time]]) => time)),
    peer: median(rounds.map(([, [time]]) => time)),
    differing: ourAnswers.filter((answer, ray) => answer !== theirAnswers[ray]).length,
    tick: time / TICKS,
    raysPerTick: rays.reduce((sum, each) => sum + each) / TICKS,
  };
}

/** From the file's bytes to the GL calls of the first frame, with nothing warmed up. Wasm memory never shrinks. */
export async function opening() {
  const model = await fetched('large.schem');
  const renderer = new furniture.Renderer(new RenderTargets(document.createElement('canvas').getContext('webgl2')));
  const [time] = timed(() => {
    const editor = page.openEditor(worker.open({ model, sideFiles: [] }));
    editor.act({ type: 'resize', size: [800, 800], pixels: [128, 128] });
    editor.newState();
    renderer.draw(editor);
  });
  return { time, megabytes: [page, worker].reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0) / 1e6 };
}
