import { wardrobeOf } from 'cullery/three';
import { Box3, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, Sphere, WebGLRenderer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const [picker, form, canvas] = ['input', 'form', 'canvas'].map((name) => document.querySelector(name));
const renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true, preserveDrawingBuffer: true });

picker.addEventListener('change', async () => {
  const gltf = await new GLTFLoader().parseAsync(await picker.files[0].arrayBuffer(), '');
  const wardrobe = await wardrobeOf(gltf);

  const { center, radius } = new Box3().setFromObject(gltf.scene).getBoundingSphere(new Sphere());
  const camera = new PerspectiveCamera(30, 1, radius, radius * 8);
  camera.position.copy(center).z += radius * 4;
  const sun = new DirectionalLight('white', 1.5);
  sun.position.set(1, 2, 3);
  const scene = new Scene().add(gltf.scene, sun, new HemisphereLight('white', 'grey', 1.5));
  renderer.render(scene, camera);

  const boxes = wardrobe.garments.map(({ name, worn }) => {
    const box = Object.assign(document.createElement('input'), { type: 'checkbox', checked: worn });
    box.addEventListener('change', () => {
      wardrobe.wear(name, box.checked);
      renderer.render(scene, camera);
    });
    const label = document.createElement('label');
    label.append(box, name);
    return label;
  });
  form.replaceChildren(...boxes);
});
