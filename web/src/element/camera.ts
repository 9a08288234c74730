// Cameras as attributes. `camera-orbit` and `camera-target` are written as for <model-viewer>.
import type { Project } from './project.ts';
import { METRES, numbersIn, quantity, wordsIn } from './syntax.ts';

type Point = [number, number, number];
export type Aim = [eye: Point, target: Point];

const DEGREE = Math.PI / 180;
const ANGLES = { '': DEGREE, deg: DEGREE, '°': DEGREE, rad: 1 };
/** In metres. Farther out, 32-bit floats are too coarse to draw with. */
const MAX_COORDINATE = 1e6;

/** The camera that is looked through, and the one that decides the verdicts. */
export function aimsOf({ editor }: Project): { view: Aim; player: Aim } {
  const numbers = [...editor.cameras()];
  const point = (index: number): Point => numbers.slice(3 * index, 3 * index + 3) as Point;
  return { view: [point(0), point(1)], player: [point(2), point(3)] };
}

/** Round from +Z, down from +Y, and away. */
function orbitOf([eye, target]: Aim): Point {
  const [x, y, z] = eye.map((part, axis) => part - target[axis]);
  return [Math.atan2(x, z), Math.atan2(Math.hypot(x, z), y), Math.hypot(x, y, z)];
}

/** Up to three quantities. One that is `auto` or left out is that of `home`. */
function parts(text: string, home: Point, units: Record<string, number>[], message: string): Point {
  const words = wordsIn(text);
  const found = home.map((usual, index) =>
    (words[index] ?? 'auto') === 'auto' ? usual : quantity(words[index], units[index]),
  );
  if (words.length > 3 || !found.every((part) => Math.abs(part) <= MAX_COORDINATE)) throw new Error(message);
  return found as Point;
}

export function parseAim(orbit: string, target: string, home: Aim): Aim {
  const usual = orbitOf(home);
  const message = `camera-orbit="${orbit}" must be two angles and a distance, as “30deg 75deg 4m”.`;
  const [round, down, away] = parts(orbit, usual, [ANGLES, ANGLES, { ...METRES, '%': usual[2] / 100 }], message);
  if (away <= 0) throw new Error(message);
  const centre = parts(
    target,
    home[1],
    [METRES, METRES, METRES],
    `camera-target="${target}" must be a point, as “0m 1m 0m”.`,
  );
  // Straight down, the angle round would be lost.
  const tilt = Math.min(Math.max(down, 0.01), Math.PI - 0.01);
  const offset = [Math.sin(tilt) * Math.sin(round), Math.cos(tilt), Math.sin(tilt) * Math.cos(round)];
  return [centre.map((part, axis) => part + offset[axis] * away) as Point, centre];
}

export function parsePlayer(text: string): Aim {
  const numbers = numbersIn(text) ?? [];
  const [eye, target] = [numbers.slice(0, 3), numbers.slice(3)] as Aim;
  if (numbers.length !== 6 || numbers.some((part) => Math.abs(part) > MAX_COORDINATE) || `${eye}` === `${target}`)
    throw new Error(`player-view="${text}" must be an eye and another point to look at, as “0 1.6 0, 4 1.6 0”.`);
  return [eye, target];
}

const short = (value: number, digits = 3): number => Number(value.toFixed(digits));

export function formatOrbit(aim: Aim): string {
  const [round, down, away] = orbitOf(aim);
  return `${short(round / DEGREE, 2)}deg ${short(down / DEGREE, 2)}deg ${short(away)}m`;
}

export const formatTarget = ([, target]: Aim): string => target.map((part) => `${short(part)}m`).join(' ');

export const formatPlayer = (aim: Aim): string =>
  aim.map((point) => point.map((part) => short(part)).join(' ')).join(', ');
