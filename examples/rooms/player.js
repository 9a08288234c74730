// Walking, by rays. Culling hides nothing from a Raycaster, so a wall that is not drawn still stops the player.
import { Raycaster, Vector3 } from 'three';

const EYE_HEIGHT = 1.6;
const MAX_STEP = 0.55;
const RADIUS = 0.35;
/** In metres a second. */
const SPEED = 3.4;
const DOWN = new Vector3(0, -1, 0);
const UP = new Vector3(0, 1, 0);

export class Player {
  #raycaster = new Raycaster();

  /** @param {{ level: import('three').Object3D, camera: import('three').Camera }} world */
  constructor({ level, camera }) {
    Object.assign(this, { level, camera });
  }

  /**
   * Puts the player a few steps from a point, where there is the most room, and facing it.
   * @param {Vector3} point
   * @returns {void}
   */
  standBefore(point) {
    const headings = [0, 1, 2, 3, 4, 5, 6, 7].map((step) =>
      new Vector3(1, 0, 0).applyAxisAngle(UP, (step * Math.PI) / 4),
    );
    const spots = headings.map((heading) => {
      const start = point.clone().addScaledVector(heading, 0.6);
      const distance = Math.min(this.#hit(start, heading, 4)?.distance ?? 4, 4) - 0.5;
      const spot = start.addScaledVector(heading, distance);
      return { spot, distance: this.floorUnder(spot) === undefined ? -1 : distance };
    });
    const { spot } = spots.reduce((best, each) => (each.distance > best.distance ? each : best));
    this.camera.position.copy(spot).setY((this.floorUnder(spot) ?? spot.y) + EYE_HEIGHT);
    this.camera.rotation.set(0, Math.atan2(spot.x - point.x, spot.z - point.z), 0);
  }

  /**
   * @param {number} right In radians.
   * @param {number} down
   * @returns {void}
   */
  turn(right, down) {
    const { rotation } = this.camera;
    rotation.y -= right;
    rotation.x = Math.min(Math.max(rotation.x - down, -1.4), 1.4);
  }

  /**
   * It slides along walls, climbs steps, and does not walk off a ledge.
   * @param {number} right From −1 to 1.
   * @param {number} forward
   * @param {number} seconds
   * @returns {void}
   */
  walk(right, forward, seconds) {
    const { position, rotation } = this.camera;
    const step = new Vector3(right, 0, -forward).setLength(SPEED * seconds).applyAxisAngle(UP, rotation.y);
    for (const part of [new Vector3(step.x, 0, 0), new Vector3(0, 0, step.z)]) {
      const knees = position.clone().setY(position.y - EYE_HEIGHT + MAX_STEP);
      const heading = part.clone().normalize();
      const isBlocked = (/** @type {Vector3} */ from) => this.#hit(from, heading, part.length() + RADIUS);
      if (part.length() < 1e-6 || isBlocked(knees) || isBlocked(position)) continue;
      const floor = this.floorUnder(knees.add(part));
      if (floor !== undefined && floor > knees.y - 3 * MAX_STEP) position.copy(knees).setY(floor + EYE_HEIGHT);
    }
  }

  /**
   * @param {Vector3} point
   * @returns {number | undefined}
   */
  floorUnder(point) {
    return this.#hit(point, DOWN, 4)?.point.y;
  }

  /** @type {(from: Vector3, direction: Vector3, far: number) => import('three').Intersection | undefined} */
  #hit(from, direction, far) {
    this.#raycaster.set(from, direction);
    this.#raycaster.far = far;
    return this.#raycaster.intersectObject(this.level)[0];
  }
}
