// three.js draws, and Cullery says what.
import { openLevel } from 'cullery';
import { Box3, HemisphereLight, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [picker, output, canvas] = ['input', 'output', 'canvas'].map((name) => document.querySelector(name));
const renderer = new WebGLRenderer({ canvas, antialias: true });
const camera = new PerspectiveCamera(60, canvas.width / canvas.height, 0.1, 500);

/** The layer that the camera sees. Unlike `visible`, a layer does not pass to a node's children. */
const SEEN = 0;
const STEPS = {
  ArrowUp: () => camera.translateZ(-0.5),
  ArrowDown: () => camera.translateZ(0.5),
  ArrowLeft: () => camera.rotateY(Math.PI / 8),
  ArrowRight: () => camera.rotateY(-Math.PI / 8),
};

/** @type {() => void} */
let draw = () => {};

picker.addEventListener('change', async () => {
  const [file] = picker.files;
  const [level, gltf] = await Promise.all([openLevel(file), new GLTFLoader().parseAsync(await file.arrayBuffer(), '')]);
  const scene = new Scene().add(gltf.scene, new HemisphereLight('white', 'grey', 2));

  // A node of several primitives becomes a group, whose meshes are no nodes themselves.
  const nodes = await gltf.parser.getDependencies('node');
  const isNode = new Set(nodes);
  const meshes = level.objects.map(({ node }) => [
    nodes[node],
    ...nodes[node].children.filter((child) => !isNode.has(child)),
  ]);
  gltf.scene.traverse((each) => each.layers.disable(SEEN));
  let drawn = [];

  draw = () => {
    const target = camera.getWorldDirection(new Vector3()).add(camera.position);
    for (const mesh of drawn) mesh.layers.disable(SEEN);
    const places = level.drawn({ eye: camera.position, target, fov: camera.fov, aspect: camera.aspect });
    drawn = Array.from(places, (place) => meshes[place]).flat();
    for (const mesh of drawn) mesh.layers.enable(SEEN);
    renderer.render(scene, camera);
    output.value = `${places.length} of ${meshes.length} objects, in ${renderer.info.render.calls} draws`;
  };

  const start = new Box3().setFromObject(meshes[0][0]);
  start.getCenter(camera.position).setY(start.min.y + 1.6);
  draw();
});

addEventListener('keydown', ({ key }) => {
  STEPS[key]?.();
  draw();
});
