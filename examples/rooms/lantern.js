// A lantern that can be carried and put down. It is a moving object, and a light that casts shadows.
import {
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PointLight,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Where it hangs, from the camera. */
const IN_HAND = new Vector3(0.34, -0.3, -0.62);
const HALF_HEIGHT = 0.11;

export class Lantern extends Group {
  isHeld = true;

  constructor() {
    super();
    const bars = [0, 1, 2, 3].map((corner) =>
      new CylinderGeometry(0.004, 0.004, 0.16).translate(0.05, 0, 0).rotateY(((corner + 0.5) * Math.PI) / 2),
    );
    const cage = mergeGeometries([
      new CylinderGeometry(0.058, 0.066, 0.03).translate(0, -0.095, 0),
      new CylinderGeometry(0.015, 0.068, 0.045).translate(0, 0.1, 0),
      new TorusGeometry(0.028, 0.004).translate(0, 0.145, 0),
      ...bars,
    ]);
    const flame = new SphereGeometry(0.022).scale(1, 1.9, 1).translate(0, -0.02, 0);
    const light = new PointLight('#ffc98a', 14, 14, 1.4);
    light.castShadow = true;
    light.shadow.camera.near = 0.2;
    light.shadow.normalBias = 0.03;
    this.add(
      new Mesh(cage, new MeshLambertMaterial({ color: '#17120c', emissive: '#2a1c0c' })),
      new Mesh(flame, new MeshBasicMaterial({ color: '#ffe9b8' })),
      light,
    );
  }

  /**
   * @param {import('three').Camera} camera
   * @returns {void}
   */
  follow(camera) {
    if (this.isHeld) this.position.copy(IN_HAND).applyQuaternion(camera.quaternion).add(camera.position);
  }

  /**
   * @param {number} floor Its height.
   * @returns {void}
   */
  putDown(floor) {
    this.isHeld = false;
    this.position.y = floor + HALF_HEIGHT;
  }
}
