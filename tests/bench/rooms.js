// The Rooms workspace's measurements, which run in the browser.
import * as roomsJobs from '../../web/src/generated/rooms-jobs.js';
import { Level } from '../../web/src/runtime/level.ts';
import { fetched } from './contender.js';
import { Instance, sourcesOf } from './instance.js';
import { median, timed } from './timing.js';

const REPEATS = 100;

/** The view from the middle of every room, each turned its own way, and the list of problems. */
export async function rooms(columns, rows, side) {
  const worker = await Instance.start(roomsJobs, 'rooms-jobs');
  const sources = sourcesOf('grid.glb', await fetched('grid.glb'));
  const [open, opened] = timed(() => worker.open(sources));
  const buildLevel = () => worker.unpack(opened, (document) => new roomsJobs.Level(document));
  const analyse = () => {
    const level = buildLevel();
    const report = level.report();
    level.free();
    return report;
  };
  const analyses = Array.from({ length: 3 }, () => timed(analyse));

  // As `openLevel` joins the two.
  const still = buildLevel();
  const level = await Level.load(still.sidecar(), (camera) => still.roomOfCamera(camera));
  const shots = Array.from({ length: columns * rows }, (_, index) => {
    const eye = [((index % columns) + 0.5) * side, 1.6, (Math.floor(index / columns) + 0.5) * side];
    return { eye, target: [eye[0] + Math.cos(index), 1.4, eye[2] + Math.sin(index)] };
  });
  // The page's clock is too coarse for one view, so each is repeated.
  const cost = (shot) => timed(() => Array.from({ length: REPEATS }, () => level.drawn(shot).length))[0] / REPEATS;
  for (const shot of shots) level.drawn(shot);
  const views = shots.map(cost);
  const drawn = shots.map((shot) => level.drawn(shot).length);
  level.close();
  still.free();
  return {
    open,
    report: analyses[0][1],
    problems: median(analyses.map(([time]) => time)),
    view: median(views),
    slowestView: Math.max(...views),
    mostDrawn: Math.max(...drawn),
  };
}
