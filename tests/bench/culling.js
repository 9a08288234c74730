// What a frame of a million plants costs the CPU while the camera moves, here and in three.js. It runs in the browser.
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { BoxGeometry, MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { Lawn, planted } from '../support/lawn.js';
import { enter, frames } from './contender.js';

export { finish, frames } from './contender.js';

const SIZE = [160, 90];
const SIDE = 1023;
const VIEWS = 24;
/** Large enough to be drawn at any distance on this terrain, as the peer's are. */
const PLANT = { name: 'Plant', form: 'bush', spacing: 0.82, density: 1, footprint: 0, baseRadius: 0, variants: 1 };
const REACH = { minScale: 3, maxScale: 3, drawDistance: 5000, sway: 0, rules: {} };
let step = 0;

// Software would take minutes to draw them, so each draw is of no instances.
for (const name of ['drawArraysInstanced', 'drawElementsInstanced']) {
  const draw = WebGL2RenderingContext.prototype[name];
  WebGL2RenderingContext.prototype[name] = function (...args) {
    draw.apply(this, args.with(-1, 0));
  };
}

function nextView() {
  const view = step++ % VIEWS;
  return [
    [200 * Math.sin(view), 40, 200 * Math.cos(view * 2)],
    [0, 0, 0],
  ];
}

/** The mean number that `draw` gives over all views. */
async function warmUp(gl, draw) {
  enter(gl, draw);
  await frames(VIEWS);
  return Array.from({ length: VIEWS }, () => draw(true)).reduce((sum, count) => sum + count) / VIEWS;
}

/** A whole frame of the editor, with its LODs, its terrain and its shadows. */
export async function ours() {
  const lawn = new Lawn(await planted({ side: SIDE, species: [{ ...PLANT, ...REACH }], grass: { density: 0 } }), SIZE);
  const { editor, renderer, gl } = lawn.set('weather', { leaves: 0 });
  const drawn = await warmUp(gl, (counts) => {
    editor.act({ type: 'aim', aim: nextView(), player: false });
    editor.advance(0);
    renderer.draw(editor);
    return counts && lawn.state.counts.drawn.reduce((sum, count) => sum + count);
  });
  return { drawn, plants: lawn.state.species[0].plants };
}

/** As many instances over the same ground, with one LOD and no shadows, and a BVH that is built beforehand. */
export async function peer(count) {
  const renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(...SIZE) });
  const mesh = new InstancedMesh2(new BoxGeometry(3, 3, 3), new MeshBasicMaterial(), { capacity: count, renderer });
  mesh.addInstances(count, ({ position }, index) => {
    position.set(
      (((index * 0.7548776662466927) % 1) - 0.5) * SIDE,
      1.5,
      (((index * 0.5698402909980532) % 1) - 0.5) * SIDE,
    );
  });
  mesh.computeBVH({ getBBoxFromBSphere: true, accurateCulling: false });
  const scene = new Scene().add(mesh);
  const camera = new PerspectiveCamera(48, SIZE[0] / SIZE[1], 0.1, 5000);
  const drawn = await warmUp(renderer.getContext(), () => {
    const [eye, target] = nextView();
    camera.position.set(...eye);
    camera.lookAt(...target);
    renderer.render(scene, camera);
    return mesh.count;
  });
  return { drawn };
}
