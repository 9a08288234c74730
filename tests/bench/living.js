// What swaying stems and grass cost the CPU, from the clock's step to the last GL call. It runs in the browser.

import {
  AnimationMixer,
  DirectionalLight,
  InstancedMesh,
  Matrix4,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { RenderTargets } from '../../web/src/element/targets.ts';
import * as body from '../../web/src/generated/body.js';
import * as bodyJobs from '../../web/src/generated/body-jobs.js';
import { Lawn, planted } from '../support/lawn.js';
import { enter, fetched, finish, frames } from './contender.js';
import { sourcesOf, startWorkspace } from './instance.js';

export { finish, frames };

const SIZE = [160, 90];
/** Frames that have the code compiled at its best. */
const WARM_UP = 300;

function play({ editor, renderer, gl }) {
  editor.act({ type: 'setPlaying', playing: true });
  enter(gl, () => {
    editor.advance(1 / 60);
    renderer.draw(editor);
  });
}

/** On a bare patch, which software draws quickly. */
async function warmUp() {
  const species = [{ name: 'Flower', form: 'flower', spacing: 4, variants: 1, rules: {} }];
  play(
    new Lawn(await planted({ side: 8, species, grass: { density: 5, drawDistance: 8 } }), [16, 9])
      .look([0, 0], 5)
      .act('addNpc'),
  );
  await frames(WARM_UP);
  finish();
}

/** Gives how many sway. They stand in the middle of a terrain that is large enough to need the near shadow map. */
export async function bones() {
  await warmUp();
  const rules = { height: { max: 0.4 } };
  const species = [
    { name: 'Stem', models: ['stem.glb'], spacing: 0.2, density: 1, footprint: 0, baseRadius: 0, sway: 0.4, rules },
  ];
  const ground = { side: 160, height: (x, z) => Math.max(Math.abs(x), Math.abs(z)) / 10, grass: { density: 0 } };
  const lawn = new Lawn(await planted({ ...ground, species, models: { 'stem.glb': await fetched('stem.glb') } }), SIZE);
  const [{ species: stem, plants }] = lawn.set('weather', { leaves: 0 }).look([0, 0], 14, 'above').state.species;
  lawn
    .act('edit', {
      edit: { type: 'species', index: 0, species: { ...stem, settings: { ...stem.settings, density: 930 / plants } } },
    })
    .frame();
  play(lawn);
  return lawn.state.counts.drawn[0] + lawn.state.counts.drawn[1];
}

export async function skins() {
  const { page, worker } = await startWorkspace('body', body, bodyJobs);
  const editor = page.openEditor(worker.open(sourcesOf('stems.glb', await fetched('stems.glb'))));
  const gl = new OffscreenCanvas(...SIZE).getContext('webgl2');
  editor.act({ type: 'resize', size: SIZE, pixels: SIZE });
  editor.act({ type: 'workspace', action: { type: 'setView', view: 'result' } });
  play({ editor, renderer: new body.Renderer(new RenderTargets(gl)), gl });
}

/** With one shadow map, as the other two have. */
export async function three() {
  const { scene, animations } = await new GLTFLoader().parseAsync((await fetched('stems.glb')).buffer, '');
  const renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(...SIZE) });
  const mixer = new AnimationMixer(scene);
  const sun = new DirectionalLight();
  renderer.shadowMap.enabled = sun.castShadow = true;
  scene.add(sun).traverse((mesh) => Object.assign(mesh, { castShadow: true, frustumCulled: false }));
  const camera = new PerspectiveCamera(48, SIZE[0] / SIZE[1]);
  camera.position.set(0, 2, 14);
  mixer.clipAction(animations[0]).play();
  // Its animation is left out, and ours is not.
  mixer.update(0.5);
  enter(renderer.getContext(), () => renderer.render(scene, camera));
}

/** What a three.js game would do instead: no bones, and no motion vectors. */
export async function threeInstanced() {
  const { scene: model } = await new GLTFLoader().parseAsync((await fetched('stem.glb')).buffer, '');
  const { geometry, material } = model.children[0];
  const time = { value: 0 };
  material.onBeforeCompile = (shader) => {
    const bend = 'transformed.x += 0.1 * position.y * position.y * sin(time + instanceMatrix[3].x);';
    shader.uniforms.time = time;
    shader.vertexShader = `uniform float time;${shader.vertexShader.replace('<begin_vertex>', `$&\n${bend}`)}`;
  };
  const stems = Object.assign(new InstancedMesh(geometry, material, 900), { castShadow: true });
  for (let stem = 0; stem < 900; stem++) {
    stems.setMatrixAt(stem, new Matrix4().makeTranslation((stem % 30) / 4 - 4, 0, Math.floor(stem / 30) / 4 - 4));
  }
  const renderer = new WebGLRenderer({ canvas: new OffscreenCanvas(...SIZE) });
  const sun = new DirectionalLight();
  renderer.shadowMap.enabled = sun.castShadow = true;
  const scene = new Scene().add(sun, stems);
  const camera = new PerspectiveCamera(48, SIZE[0] / SIZE[1]);
  camera.position.set(0, 2, 14);
  enter(renderer.getContext(), () => {
    time.value += 1 / 60;
    renderer.render(scene, camera);
  });
  await frames(WARM_UP);
}

/** Gives how many blades are drawn. */
export async function grass() {
  await warmUp();
  const lawn = new Lawn(
    await planted({ side: 128, height: (x, z) => Math.sin(x / 9) * Math.cos(z / 7), grass: { density: 55 } }),
    SIZE,
  );
  lawn.look([0, 0], 6).act('addNpc').act('addNpc').run(10);
  play(lawn);
  return lawn.state.counts.blades;
}
