// Frames of three.js with and without culling. It runs in the browser.
import { Box3, Vector3, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

export const load = (url) => new GLTFLoader().loadAsync(url);

export function newRenderer(width, height, options) {
  const renderer = new WebGLRenderer(options);
  renderer.setSize(width, height);
  renderer.shadowMap.enabled = true;
  return renderer;
}

/** The pixels of a frame, and what it took. */
export function draw(renderer, scene, camera) {
  const { width, height } = renderer.domElement;
  const gl = renderer.getContext();
  const pixels = new Uint32Array(width * height);
  renderer.info.autoReset = false;
  renderer.info.reset();
  renderer.render(scene, camera);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
  return { pixels, calls: renderer.info.render.calls, triangles: renderer.info.render.triangles };
}

export const differing = (a, b) => a.pixels.reduce((sum, pixel, index) => sum + (pixel !== b.pixels[index]), 0);

/** Sums over frames that are each drawn with room culling, and then with three.js's own frustum culling alone. */
export class Comparison {
  frames = 0;
  wrongPixels = 0;
  calls = [0, 0];
  triangles = [0, 0];
  /** The most colours in one frame. A blank one has one. */
  colours = 0;

  add(renderer, { scene, camera, culling }) {
    const frames = [true, false].map((enabled) => {
      culling.enabled = enabled;
      return draw(renderer, scene, camera);
    });
    culling.enabled = true;
    this.frames++;
    this.wrongPixels += differing(...frames);
    this.colours = Math.max(this.colours, new Set(frames[0].pixels).size);
    for (const [index, { calls, triangles }] of frames.entries()) {
      this.calls[index] += calls;
      this.triangles[index] += triangles;
    }
  }
}

/** Eye points before and beyond each upright portal, depth first through the rooms and back again. */
function route(culling) {
  const { portals } = culling;
  const points = [];
  const visited = new Set();
  const visit = (room) => {
    visited.add(room);
    for (const { rooms, corners } of portals.filter(({ rooms }) => rooms.includes(room))) {
      const next = rooms.find((other) => other !== room);
      const [a, b, c] = corners.map((corner) => new Vector3(...corner));
      const normal = b.sub(a).cross(c.sub(a)).normalize();
      const box = new Box3().setFromArray(corners.flat());
      if (!next || visited.has(next) || Math.abs(normal.y) > 0.5 || box.max.y - box.min.y < 1.7) continue;
      const middle = box.getCenter(new Vector3()).setY(box.min.y + 1.6);
      const sides = [1.5, -1.5].map((offset) => middle.clone().addScaledVector(normal, offset));
      if (culling.roomAt(sides[1]) === room) sides.reverse();
      points.push(...sides);
      visit(next);
      points.push(...sides.toReversed());
    }
  };
  visit(portals[0].rooms[0]);
  return points;
}

/** A fixed walk through the example's world, looking to both sides. Doors open ahead, and shut behind. */
export function walk(renderer, world, frames) {
  const { camera, culling, doors, lantern } = world;
  const points = route(culling);
  const comparison = new Comparison();
  for (let frame = 0; frame < frames; frame++) {
    const along = ((frame + 0.37) / frames) * (points.length - 1);
    const [from, to] = points.slice(Math.floor(along));
    camera.position.lerpVectors(from, to, along % 1);
    camera.rotation.set(0.25 * Math.sin(frame * 1.3), Math.atan2(from.x - to.x, from.z - to.z) + Math.sin(frame), 0);
    for (const door of doors) {
      if (door.isOpen !== door.centre.distanceTo(camera.position) < 5) door.toggle(camera.position);
      door.update(0.5);
    }
    // For a part of the way it is left behind, to shine from another room.
    lantern.isHeld = frame % 8 < 6;
    lantern.follow(camera);
    comparison.add(renderer, world);
  }
  return { ...comparison, doors: doors.length };
}
