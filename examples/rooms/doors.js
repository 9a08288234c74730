// A swinging door in each doorway. While one is shut, so is its portal.
import { Box3, BoxGeometry, Color, Float32BufferAttribute, Group, Mesh, MeshLambertMaterial, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** In radians, and in radians a second. */
const OPEN_ANGLE = 1.75;
const SWING_SPEED = 2.6;
const PLANKS = 6;

class Door {
  isOpen = false;
  #angle = 0;
  #side = 1;

  /**
   * @param {import('cullery/three').RoomCulling} culling
   * @param {number} portal
   * @param {Group} hinge It turns about Y, and has the leaf along its X.
   * @param {Vector3} centre
   */
  constructor(culling, portal, hinge, centre) {
    Object.assign(this, { culling, portal, hinge, centre });
    this.restAngle = hinge.rotation.y;
    culling.setOpen(portal, false);
  }

  /**
   * It swings away from whoever opens it.
   * @param {Vector3} from
   * @returns {void}
   */
  toggle(from) {
    this.isOpen = !this.isOpen;
    if (this.#angle === 0) this.#side = Math.sign(this.hinge.worldToLocal(from.clone()).z) || 1;
  }

  /**
   * @param {number} seconds
   * @returns {boolean} Whether it moved.
   */
  update(seconds) {
    const before = this.#angle;
    this.#angle = Math.min(Math.max(before + (this.isOpen ? 1 : -1) * SWING_SPEED * seconds, 0), OPEN_ANGLE);
    this.hinge.rotation.y = this.restAngle + this.#angle * this.#side;
    this.culling.setOpen(this.portal, this.#angle > 0);
    return this.#angle !== before || this.#angle !== (this.isOpen ? OPEN_ANGLE : 0);
  }
}

/**
 * Planks and two iron bands, as one mesh.
 * @param {number} width
 * @param {number} height
 * @returns {Mesh}
 */
function makeLeaf(width, height) {
  /** @type {(size: number[], at: number[], colour: Color) => BoxGeometry} */
  const part = (size, at, colour) => {
    const box = new BoxGeometry(...size).translate(...at);
    const colours = Array.from({ length: box.attributes.position.count }, () => colour.toArray()).flat();
    return box.setAttribute('color', new Float32BufferAttribute(colours, 3));
  };
  const planks = Array.from({ length: PLANKS }, (_, index) => {
    const wood = new Color('#5d3a1e').multiplyScalar(0.75 + 0.25 * Math.sin(index * 2.4));
    return part(
      [width / PLANKS, height, 0.06 + 0.012 * (index % 2)],
      [((index + 0.5) * width) / PLANKS, height / 2, 0],
      wood,
    );
  });
  const bands = [0.2, 0.8].map((share) =>
    part([width, 0.1, 0.1], [width / 2, height * share, 0], new Color('#1c1b1e')),
  );
  const leaf = new Mesh(mergeGeometries([...planks, ...bands]), new MeshLambertMaterial({ vertexColors: true }));
  return Object.assign(leaf, { castShadow: true, receiveShadow: true });
}

/**
 * Hangs the level's own door in a doorway if it has one there, and a new one otherwise.
 * @param {import('three').Object3D} level
 * @param {import('cullery/three').RoomCulling} culling
 * @returns {Door[]}
 */
export function hangDoors(level, culling) {
  const leaves = [];
  level.traverse((each) => each.isMesh && /door(?!way)[\d.]*$/i.test(each.name) && leaves.push(each));

  return culling.portals.flatMap(({ corners, rooms }, portal) => {
    const points = corners.map((corner) => new Vector3(...corner));
    const opening = new Box3().setFromPoints(points);
    const centre = opening.getCenter(new Vector3());
    const [left, right] = points.filter(({ y }) => y < opening.min.y + 0.01);
    const height = opening.max.y - opening.min.y;
    const width = right?.distanceTo(left);
    if (rooms.length === 0 || !(width > 0.5 && width <= 2.5 && height > 1.7 && height < 3.5)) return [];

    const hinge = new Group();
    hinge.position.copy(left);
    hinge.rotation.y = Math.atan2(left.z - right.z, right.x - left.x);
    level.add(hinge);
    const own = leaves.find((leaf) => new Box3().setFromObject(leaf).distanceToPoint(centre) < 0.3);
    // A mesh of the level can simply be moved. One that the sidecar does not know is added.
    if (own) hinge.attach(own);
    else culling.add(hinge.add(makeLeaf(width, height)));
    return [new Door(culling, portal, hinge, centre)];
  });
}
