// The least three.js page that shows a GLB as the element does: lit, smoothed and with a shadow.
import { Box3, DirectionalLight, HemisphereLight, PerspectiveCamera, Sphere, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const loading = new GLTFLoader().loadAsync('first.glb');
const renderer = new WebGLRenderer({ canvas: document.querySelector('canvas'), antialias: true });
const { scene } = await loading;
const sun = new DirectionalLight();
const camera = new PerspectiveCamera(48, 4 / 3);
const { center, radius } = new Box3().setFromObject(scene).getBoundingSphere(new Sphere());
camera.position.copy(center).z += radius * 2.5;
renderer.shadowMap.enabled = sun.castShadow = true;
scene
  .add(sun, new HemisphereLight())
  .traverse((mesh) => mesh.isMesh && Object.assign(mesh, { castShadow: true, receiveShadow: true }));
renderer.render(scene, camera);
renderer.domElement.dispatchEvent(new Event('load'));
