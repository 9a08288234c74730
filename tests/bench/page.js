// The measurements of geometry and of the Body workspace, which run in the browser.

import { DoubleSide, Ray } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import { RenderTargets } from '../../web/src/element/targets.ts';
import initBench, { RayCaster } from '../../web/src/generated/bench.js';
import * as body from '../../web/src/generated/body.js';
import * as bodyJobs from '../../web/src/generated/body-jobs.js';
import { sourcesOf, startWorkspace } from './instance.js';
import { median, ROUNDS, timed, WARM_UP } from './timing.js';

/** The default Ray distance, in metres. */
const REACH = 0.035;
/** The best of these counts, for the build and for the rays each. */
const PEER_SETTINGS = [{}, { targetLeafSize: 2 }, { strategy: SAH, targetLeafSize: 2 }];
const BRUSH_STEPS = 31;

await initBench({ module_or_path: 'bench.wasm' });
const { page, worker } = await startWorkspace('body', body, bodyJobs);
const model = await (await fetch('limb.glb')).arrayBuffer();

/** One ray from each vertex of the skin, straight at the sleeve's vertex above it: the hardest case for a triangle test. */
export async function rays() {
  const { scene } = await new GLTFLoader().parseAsync(model, '');
  const [skin, sleeve] = ['Body', 'Shirt'].map((name) => scene.getObjectByName(name).geometry);
  const [from, to] = [skin, sleeve].map(({ attributes }) => attributes.position);
  // The two end rings would only graze the hems.
  const aimed = Array.from({ length: from.count }, (_, i) => {
    const ray = new Ray();
    ray.direction.fromBufferAttribute(to, i).sub(ray.origin.fromBufferAttribute(from, i)).normalize();
    return ray;
  }).filter(({ origin }) => origin.y > 0.001 && origin.y < 1.599);
  const flat = Float32Array.from(aimed.flatMap(({ origin, direction }) => [...origin, ...direction]));

  const ours = () => {
    const [build, caster] = timed(() => new RayCaster(to.array, sleeve.index.array));
    const [cast, distances] = timed(() => caster.cast(flat, REACH));
    caster.free();
    return { build, cast, distances };
  };
  const peer = (options) => () => {
    // It reorders the indices that it is given.
    const copy = sleeve.clone();
    const [build, bvh] = timed(() => new MeshBVH(copy, options));
    const [cast, distances] = timed(() =>
      aimed.map((ray) => bvh.raycastFirst(ray, DoubleSide, 0, REACH)?.distance ?? -1),
    );
    return { build, cast, distances };
  };
  const contenders = [ours, ...PEER_SETTINGS.map(peer)];
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => contenders.map((run) => run())).slice(WARM_UP);
  const [own, ...peers] = contenders.map((_, who) => (what) => median(rounds.map((round) => round[who][what])));
  const both = (what) => ({ ours: own(what), peer: Math.min(...peers.map((of) => of(what))) });
  const [found, others] = rounds[0].map(({ distances }) => distances);
  const missed = (distances) => distances.filter((distance) => distance < 0).length;
  const disagreement = found.reduce(
    (worst, distance, ray) => Math.max(worst, others[ray] < 0 ? 0 : Math.abs(distance - others[ray])),
    0,
  );
  return {
    build: both('build'),
    cast: both('cast'),
    missed: { ours: missed(found), peer: missed(others) },
    disagreement,
  };
}

/** A step is a pointer move with all that follows from it: the dabs, the history, the panels' state and the GL calls. */
function stroke(bytes, gl, renderer) {
  const editor = page.openEditor(worker.open(sourcesOf('limb.glb', bytes)));
  const step = (phase, index) => {
    // Waits for the last frame, which software rendering draws on the same cores.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const at = [400 + 30 * Math.sin(index / 4), 150 + 8 * index];
    const [time] = timed(() => {
      editor.act({
        type: 'pointer',
        phase,
        id: 1,
        at,
        button: 'primary',
        touch: false,
        shift: false,
        alt: false,
        ctrl: false,
      });
      renderer.draw(editor);
      return editor.newState();
    });
    return time;
  };
  editor.act({ type: 'resize', size: [800, 800], pixels: [128, 128] });
  editor.act({ type: 'workspace', action: { type: 'setTool', tool: 'paint' } });
  renderer.draw(editor);
  const hover = step('move', 0);
  step('down', 0);
  const steps = Array.from({ length: BRUSH_STEPS }, (_, index) => step('move', index + 1));
  if (!JSON.parse(editor.stored()).work.body.masks.length) throw new Error('The stroke painted nothing.');
  return { hover, steps };
}

export async function brush() {
  const gl = document.createElement('canvas').getContext('webgl2', { antialias: false });
  const renderer = new body.Renderer(new RenderTargets(gl));
  const coarse = new Uint8Array(await (await fetch('coarse.glb')).arrayBuffer());
  for (let round = 0; round < WARM_UP; round++) stroke(coarse, gl, renderer);
  const { hover, steps } = stroke(new Uint8Array(model), gl, renderer);
  return { hover, step: median(steps), meanStep: steps.reduce((sum, time) => sum + time) / steps.length };
}

/** Milliseconds for each method, with the decoding and the encoding that a cold worker does. No name means the sample. */
export async function methods(name) {
  const bytes = name && new Uint8Array(await (await fetch(name)).arrayBuffer());
  const opened = name ? worker.open(sourcesOf(name, bytes)) : page.pack(body.sample({}));
  const editor = page.openEditor(opened);
  const settings = editor.newState().body.auto;
  const time = (method, rounds) => {
    editor.act({ type: 'workspace', action: { type: 'setAuto', settings: { ...settings, method } } });
    const { job } = editor.begin({ type: 'auto' });
    const input = page.pack(editor.snapshot(), opened.assets);
    return median(Array.from({ length: rounds }, () => timed(() => worker.run(input, job))[0]));
  };
  return { probes: time('probes', ROUNDS), poses: time('poses', 3) };
}
