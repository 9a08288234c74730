// Input, and a frame whenever something has changed. world.js has the scene and its culling.
import { Box3, NeutralToneMapping, Vector3, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Player } from './player.js';
import { createWorld } from './world.js';

/** How near a door or the lantern must be, in metres. */
const REACH = 2.6;
const MOVE_KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'];

const canvas = document.querySelector('canvas');
const page = Object.fromEntries(Array.from(document.querySelectorAll('[id]'), (element) => [element.id, element]));
const renderer = new WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = NeutralToneMapping;
renderer.setPixelRatio(Math.min(devicePixelRatio, 2));

const held = new Set();
let world;
let player;
let visited;
let isFrameDue = false;
let movedAt;

/** @type {(gltf: import('three/addons/loaders/GLTFLoader.js').GLTF, sidecar: string | Blob) => Promise<void>} */
async function enter(gltf, sidecar) {
  const next = await createWorld(gltf, sidecar);
  world?.culling.dispose();
  world = next;
  visited = new Set();
  player = new Player(world);
  const [portal] = world.culling.portals;
  const middle = portal ? new Box3().setFromArray(portal.corners.flat()) : new Box3().setFromObject(world.level);
  player.standBefore(world.doors[0]?.centre ?? middle.getCenter(new Vector3()));
  invalidate();
}

/**
 * What E would do: work the door ahead, or else take or put down the lantern.
 * @returns {{ label: string, run(): void } | undefined}
 */
function action() {
  const { camera, doors, lantern } = world;
  const forward = camera.getWorldDirection(new Vector3());
  const isAhead = ({ centre }) =>
    centre.distanceTo(camera.position) < REACH && centre.clone().sub(camera.position).angleTo(forward) < 0.9;
  const door = doors.find(isAhead);
  if (door) return { label: door.isOpen ? 'Shut the door' : 'Open the door', run: () => door.toggle(camera.position) };
  const floor = player.floorUnder(lantern.position);
  if (lantern.isHeld)
    return floor === undefined ? undefined : { label: 'Put the lantern down', run: () => lantern.putDown(floor) };
  if (lantern.position.distanceTo(camera.position) > REACH) return undefined;
  return { label: 'Take the lantern', run: () => Object.assign(lantern, { isHeld: true }) };
}

/** @type {(now: number) => void} */
function frame(now) {
  isFrameDue = false;
  const { scene, camera, culling, doors, lantern } = world;
  const seconds = Math.min((now - (movedAt ?? now - 16)) / 1000, 0.25);
  const axis = (plus, minus) => Number(held.has(plus)) - Number(held.has(minus));
  player.turn(axis('ArrowRight', 'ArrowLeft') * 2.2 * seconds, 0);
  player.walk(axis('KeyD', 'KeyA'), axis('KeyW', 'KeyS') + axis('ArrowUp', 'ArrowDown'), seconds);
  const swinging = doors.filter((door) => door.update(seconds));
  lantern.follow(camera);

  culling.enabled = page.culling.checked;
  renderer.render(scene, camera);
  describe();
  movedAt = held.size + swinging.length > 0 ? now : undefined;
  if (movedAt !== undefined) invalidate();
}

/** @returns {void} */
function describe() {
  const { camera, culling } = world;
  const room = culling.roomAt(camera.position);
  const rooms = new Set(culling.portals.flatMap(({ rooms }) => rooms).filter(Boolean));
  if (rooms.has(room)) visited.add(room);
  const { calls, triangles } = renderer.info.render;
  page.counts.value = `${calls} draw calls and ${triangles.toLocaleString('en')} triangles, shadows included`;
  const progress =
    visited.size < rooms.size ? `Rooms found: ${visited.size} of ${rooms.size}.` : 'You have found every room.';
  const hint = `${room ?? 'Outside'}. ${progress} W A S D walks, and a drag looks around.`;
  if (page.hint.textContent !== hint) page.hint.textContent = hint;
  const next = action();
  page.act.disabled = !next;
  page.act.textContent = `${next?.label ?? 'Act'} (E)`;
}

/** @returns {void} */
function invalidate() {
  if (!world || isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(frame);
}

/** @returns {void} */
function act() {
  if (world) action()?.run();
  invalidate();
}

/** @returns {void} */
function resize() {
  renderer.setSize(innerWidth, innerHeight, false);
  if (world) Object.assign(world.camera, { aspect: innerWidth / innerHeight }).updateProjectionMatrix();
  invalidate();
}

/** @type {(error: Error) => void} */
function report({ message }) {
  page.hint.textContent = message;
}

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey) return;
  if (event.code === 'KeyE' && !event.repeat) act();
  if (!MOVE_KEYS.includes(event.code)) return;
  event.preventDefault();
  held.add(event.code);
  invalidate();
});
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
addEventListener('resize', resize);

let dragged;
canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  dragged = event;
});
canvas.addEventListener('pointermove', (event) => {
  if (!canvas.hasPointerCapture(event.pointerId)) return;
  player?.turn((event.clientX - dragged.clientX) / 220, (event.clientY - dragged.clientY) / 220);
  dragged = event;
  invalidate();
});
page.walk.addEventListener('pointerdown', ({ pointerId }) => {
  page.walk.setPointerCapture(pointerId);
  held.add('KeyW');
  invalidate();
});
page.walk.addEventListener('lostpointercapture', () => held.delete('KeyW'));
page.act.addEventListener('click', act);
page.culling.addEventListener('change', invalidate);

page.files.addEventListener('change', async () => {
  const [level, sidecar] = [/\.glb$/i, /\.culling$/i].map((end) =>
    [...page.files.files].find(({ name }) => end.test(name)),
  );
  if (!level || !sidecar) return report(new Error('Choose two files together: a .glb, and its .culling sidecar.'));
  const loading = new GLTFLoader().parseAsync(await level.arrayBuffer(), '');
  await loading.then((gltf) => enter(gltf, sidecar)).then(resize, report);
});

const { level, sidecar } = document.body.dataset;
await new GLTFLoader()
  .loadAsync(level)
  .then((gltf) => enter(gltf, sidecar))
  .then(resize, report);
