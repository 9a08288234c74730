// Levels, the besieged town, simplification and the governor. It runs in the browser.
import { MeshoptSimplifier } from 'meshoptimizer';
import { BufferAttribute, BufferGeometry, IcosahedronGeometry, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshBVH } from 'three-mesh-bvh';
import initBench, { govern, Specimen, Throng } from '../../web/src/generated/bench.js';
import * as detail from '../../web/src/generated/detail.js';
import { Instance } from './instance.js';
import { median, ROUNDS, timed, WARM_UP } from './timing.js';

const FRAMES = 100;
/** What Cullery's simplifier gives a change of normal. */
const NORMAL_WEIGHTS = [0.1, 0.1, 0.1];
/** That of the default LODs. */
const ERROR_LIMIT = 0.04;
const SHARES = [0.5, 0.25, 0.1];

const [page] = await Promise.all([
  Instance.start(detail, 'detail'),
  initBench({ module_or_path: 'bench.wasm' }),
  MeshoptSimplifier.ready,
]);

/** The camera runs through the throng at 3 m a frame. */
export function levels() {
  const throng = new Throng(100_000);
  const run = () => Array.from({ length: FRAMES }, (_, frame) => throng.frame(3 * frame - 150, 20));
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => timed(run)[0] / FRAMES);
  return median(rounds.slice(WARM_UP));
}

/** The commander's view, as shares of all that is in the frustum. */
export function siege() {
  const [making, town] = timed(() => page.pack(detail.sample({})));
  const editor = page.openEditor(town);
  const act = (action) => editor.act({ type: 'workspace', action });
  editor.act({ type: 'resize', size: [1920, 1080], pixels: [1920, 1080] });
  act({ type: 'setPlayer', player: editor.newState().detail.players.findIndex(({ name }) => name === 'Commander') });
  act({ type: 'edit', edit: { type: 'attack', attacking: true } });
  const drawn = (isAdaptive) => {
    act({
      type: 'setSystems',
      systems: { masks: false, rooms: false, furniture: false, vegetation: false, detail: isAdaptive },
    });
    editor.advance(0);
    return editor.newState().detail.drawn;
  };
  const full = drawn(false);
  const reduced = drawn(true);
  return { making, full, triangles: reduced.triangles / full.triangles, draws: reduced.draws / full.draws };
}

const SPECIMENS = {
  async limb() {
    const { scene } = await new GLTFLoader().parseAsync(await (await fetch('limb.glb')).arrayBuffer(), '');
    return scene.getObjectByName('Body').geometry;
  },
  /** Flat shaded, so that no two triangles share a vertex. */
  rock() {
    const geometry = new IcosahedronGeometry(1, 40);
    const { position } = geometry.attributes;
    const point = new Vector3();
    for (let i = 0; i < position.count; i++) {
      const { x, y, z } = point.fromBufferAttribute(position, i).multiplyScalar(1e4).round().divideScalar(1e4);
      position.setXYZ(i, ...point.multiplyScalar(1 + 0.2 * Math.sin(4 * x + 2 * y) + 0.04 * Math.sin(19 * y + 13 * z)));
    }
    return geometry.setIndex(Array.from({ length: position.count }, (_, i) => i));
  },
};

/** The root mean square of the distances from some of the original's vertices to a surface. */
function error(original, positions, corners) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  const bvh = new MeshBVH(geometry.setIndex(new BufferAttribute(corners, 1)));
  const point = new Vector3();
  const away = (_, i) => bvh.closestPointToPoint(point.fromBufferAttribute(original, i * 7)).distance ** 2;
  const squares = Array.from({ length: Math.floor(original.count / 7) }, away);
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
}

/** The three default levels. Both libraries weigh normals, may cross their seams, and hand back a compact mesh. */
export async function simplify(name) {
  const geometry = await SPECIMENS[name]();
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const corners = Uint32Array.from(geometry.index.array);
  const specimen = new Specimen(position.array, normal.array, corners);
  const contenders = {
    ours(share) {
      const level = specimen.reduced(share);
      const mesh = [level.positions(), level.corners()];
      level.free();
      return mesh;
    },
    peer(share) {
      const wanted = 3 * Math.round((corners.length / 3) * share);
      const inputs = [corners, position.array, 3, normal.array, 3, NORMAL_WEIGHTS, null];
      const [kept] = MeshoptSimplifier.simplifyWithAttributes(...inputs, wanted, 1e9, ['Permissive']);
      const [remap, count] = MeshoptSimplifier.compactMesh(kept);
      const positions = new Float32Array(3 * count);
      for (let from = 0; from < remap.length; from++) {
        for (let axis = 0; axis < 3 && remap[from] < count; axis++)
          positions[3 * remap[from] + axis] = position.array[3 * from + axis];
      }
      return [positions, kept];
    },
  };
  const chain = (who) => timed(() => SHARES.map(contenders[who]));
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () => ({ ours: chain('ours'), peer: chain('peer') }));
  const time = (who) => median(rounds.slice(WARM_UP).map((round) => round[who][0]));
  const ours = rounds[0].ours[1];
  const peer = rounds[0].peer[1];
  const worst = (of) => Math.max(...SHARES.map((_, level) => of(ours[level]) / of(peer[level])));
  return {
    ours: time('ours'),
    peer: time('peer'),
    measured: median(
      Array.from({ length: 3 }, () => timed(() => specimen.measured(Float32Array.from(SHARES), ERROR_LIMIT))[0]),
    ),
    triangles: worst(([, corners]) => corners.length),
    error: worst((mesh) => error(position, ...mesh)),
  };
}

/** Over steps of the load up and down again: the longest time to come within a quarter step of the end, and the turns on the way. */
export function settling() {
  const SECONDS = 20;
  const phases = [20, 25, 33, 45, 60, 90].flatMap((cost) => {
    const flat = govern(Float32Array.of(10, cost, 10), SECONDS);
    const beats = Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
    const during = (phase) => beats.filter(([at]) => Math.floor(at / SECONDS) === phase);
    return [1, 2].map((phase) => during(phase).map(([at, steps]) => [at - phase * SECONDS, steps]));
  });
  const settled = (beats) => beats.findLast(([, steps]) => Math.abs(steps - beats.at(-1)[1]) > 0.25)?.[0] ?? 0;
  const turns = (beats) => {
    const moves = beats.slice(1).map(([, steps], i) => Math.sign(steps - beats[i][1]));
    return moves.filter(Boolean).filter((move, i, all) => i > 0 && move !== all[i - 1]).length;
  };
  return { seconds: Math.max(...phases.map(settled)), turns: Math.max(...phases.map(turns)) };
}
