// The Vegetation workspace's measurements, which run in the browser.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import Poisson from 'fast-2d-poisson-disk-sampling';
import { BoxGeometry, MeshBasicMaterial, PerspectiveCamera } from 'three';
import initEngine, { Plot } from '../../web/src/generated/engine.js';
import initFiles, { addToTerrain, openTerrain } from '../../web/src/generated/files.js';
import { asc } from '../support/terrains.js';
import { median, ROUNDS, timed, WARM_UP } from './timing.js';

const [engine] = await Promise.all([
  initEngine({ module_or_path: 'engine.wasm' }),
  initFiles({ module_or_path: 'files.wasm' }),
]);
const file = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });
const rounds = (work, count = ROUNDS) =>
  median(Array.from({ length: WARM_UP + count }, (_, round) => timed(() => work(round))[0]).slice(WARM_UP));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const WATER = {
  level: 0.5,
  rivers: [
    {
      points: [
        [0, 0.3, -100],
        [0, 3.9, 20],
      ],
      width: 16,
      depth: 0,
    },
  ],
};
const VALLEY = [
  {
    name: 'tree',
    spacing: 5,
    footprint: 2,
    density: 0.6,
    rules: { slope: { min: 0, max: 20, fade: 5 }, waterDistance: { min: 6, fade: 3 } },
  },
  {
    name: 'bush',
    spacing: 1.5,
    footprint: 0.6,
    density: 0.5,
    rules: { slope: { min: 0, max: 35, fade: 5 }, waterDistance: { min: 2, fade: 1 } },
  },
  {
    name: 'reed',
    spacing: 0.4,
    footprint: 0,
    density: 0.9,
    rules: {
      waterDepth: { min: 0, max: 0.15, fade: 0.05 },
      waterDistance: { min: -6, max: 3, fade: 1 },
      slope: { min: 0, max: 15 },
    },
  },
];

/** Without `species`, the temperate preset. */
function plot(side, species, water = WATER) {
  const model = file('valley.asc', asc(side, side));
  const biome = species && file('biome.json', JSON.stringify({ species }));
  return new Plot(addToTerrain(openTerrain({ model, sideFiles: [] }, {}), { model, sideFiles: [] }, { biome }), water);
}

/** The peer, on a square that gives about so many points. */
function bare(points) {
  const fill = (side) => new Poisson({ shape: [side, side], radius: 1, tries: 30 }).fill().length;
  const side = 200 * Math.sqrt(points / fill(200));
  return () => fill(side);
}

export function valley() {
  const ours = plot(257, VALLEY);
  const preset = plot(385);
  const counts = [...ours.plant(0)];
  const stroke = (plot) => {
    plot.plant(0);
    return rounds((step) => plot.paint(-110 + step * 2, 60 + 20 * Math.sin(step / 9), 5), 100);
  };
  return {
    counts,
    ours: rounds((seed) => ours.plant(seed + 1)),
    peer: rounds(bare(sum(counts))),
    brush: stroke(ours),
    presetBrush: stroke(preset),
  };
}

export function million() {
  const ours = plot(1024, [
    {
      name: 'plant',
      spacing: 0.82,
      density: 1,
      minScale: 1,
      maxScale: 1,
      footprint: 0,
      baseRadius: 0,
      variants: 1,
      rules: { slope: { max: 35, fade: 5 } },
    },
  ]);
  const before = engine.memory.buffer.byteLength;
  const [plants] = ours.plant(0);
  const grown = engine.memory.buffer.byteLength - before;
  const [peer, points] = timed(bare(plants));
  return {
    plants,
    points,
    peer,
    ours: rounds((seed) => ours.plant(seed)),
    bytes: Math.max(grown, ours.bytes()) / plants,
    bake: rounds(() => ours.bake(), 3),
    ...culling(ours),
  };
}

function culling(ours) {
  const records = ours.plants(0);
  const geometry = new BoxGeometry();
  const far = 5000;
  const count = records.length / 8;
  const mesh = new InstancedMesh2(geometry, new MeshBasicMaterial(), { capacity: count });
  mesh.addInstances(count, (instance, place) => {
    instance.position.fromArray(records, place * 8);
    instance.quaternion.fromArray(records, place * 8 + 4);
  });
  mesh.computeBVH();
  // Its draw list is an attribute that it makes when it first meets a renderer.
  mesh.instanceIndex = { array: new Uint32Array(count) };
  const cameras = Array.from({ length: 24 }, (_, view) => {
    const camera = new PerspectiveCamera(50, 16 / 9, 0.1, far);
    camera.position.set(200 * Math.sin(view), 70, 200 * Math.cos(view * 2));
    camera.lookAt(0, 30, 0);
    camera.updateMatrixWorld();
    return camera;
  });
  const views = cameras.map(({ position, projectionMatrix, matrixWorldInverse }) => [
    new Float32Array(position.toArray()),
    new Float32Array(projectionMatrix.clone().multiply(matrixWorldInverse).elements),
  ]);
  const mine = () => sum(views.map((view) => ours.cull(...view, Math.sqrt(0.75), far)));
  const theirs = () =>
    sum(
      cameras.map((camera) => {
        mesh.performFrustumCulling(camera);
        return mesh.count;
      }),
    );
  return {
    cull: rounds(mine) / views.length,
    peerCull: rounds(theirs, 3) / views.length,
    kept: mine(),
    peerKept: theirs(),
  };
}
