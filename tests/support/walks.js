// Cameras for tests of room culling.
import { readFileSync } from 'node:fs';
import { realFile } from './shared.js';

const facing = (eye, yaw, pitch = 0) => ({
  eye,
  target: [eye[0] + Math.cos(yaw), eye[1] + pitch, eye[2] + Math.sin(yaw)],
});

/** A looping walk over a square from the origin, through walls too, that turns as it goes. */
export function walkAcross(side, steps) {
  const along = (angle) => (side / 2) * (1 + 0.95 * Math.sin(angle));
  return Array.from({ length: steps }, (_, step) =>
    facing([along(step * 0.071), 1.6, along(step * 0.047 + 1)], step * 0.9, 0.3 * Math.sin(step)),
  );
}

/** Two views from each of the standing places that are recorded for a real level. */
export function recordedViews(level) {
  const eyes = JSON.parse(readFileSync(realFile(`levels/plain/${level}.eyes.json`), 'utf8'));
  return eyes.flatMap((eye, index) => [0, 1].map((turn) => facing(eye, index * 2.4 + turn * Math.PI)));
}
