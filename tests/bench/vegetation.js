// The Vegetation workspace's measurements, which run in the browser.
import Poisson from 'fast-2d-poisson-disk-sampling';
import * as bench from '../../web/src/generated/bench.js';
import * as vegetationJobs from '../../web/src/generated/vegetation-jobs.js';
import { asc } from '../support/terrains.js';
import { Instance } from './instance.js';
import { median, ROUNDS, timed, WARM_UP } from './timing.js';

const benchModule = await Instance.start(bench, 'bench');
const worker = await Instance.start(vegetationJobs, 'vegetation-jobs');
const file = (path, text) => ({ path, bytes: new TextEncoder().encode(text) });
const rounds = (work, count = ROUNDS) =>
  median(Array.from({ length: WARM_UP + count }, (_, round) => timed(() => work(round))[0]).slice(WARM_UP));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** The fewest that it allows, and so its fastest. Its default is 30. */
const PEER_TRIES = 3;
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
function terrain(side, species) {
  const sources = {
    model: file('valley.asc', asc(side, side)),
    sideFiles: species ? [file('biome.json', JSON.stringify({ species }))] : [],
  };
  const opened = worker.open(sources, { skipBake: true });
  const parcel = species ? worker.run(opened, { type: 'add', additions: { biome: 'biome.json' } }, sources) : opened;
  return benchModule.unpack(parcel, (document) => new bench.Terrain(document, WATER));
}

/** The peer, on a square that gives about so many points. */
function bare(points) {
  const fill = (side) => new Poisson({ shape: [side, side], radius: 1, tries: PEER_TRIES }).fill().length;
  const side = 200 * Math.sqrt(points / fill(200));
  return () => fill(side);
}

export function valley() {
  const ours = terrain(257, VALLEY);
  const preset = terrain(385);
  const counts = [...ours.plant(0)];
  const stroke = (painted) => {
    painted.plant(0);
    return rounds((step) => painted.paint(-110 + step * 2, 60 + 20 * Math.sin(step / 9), 5), 100);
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
  const ours = terrain(1024, [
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
  const before = benchModule.memory.buffer.byteLength;
  const [plants] = ours.plant(0);
  const grown = benchModule.memory.buffer.byteLength - before;
  const [peer, points] = timed(bare(plants));
  return {
    plants,
    points,
    peer,
    ours: rounds((seed) => ours.plant(seed)),
    bytes: Math.max(grown, ours.bytes()) / plants,
    bake: rounds(() => ours.bake(), 3),
  };
}
