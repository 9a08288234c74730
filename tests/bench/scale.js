// Each workspace's jobs at any size: what the worker does, and each call that the page must wait for. It runs in the browser.
import * as bodies from '../../web/src/generated/body.js';
import initEngine, * as engine from '../../web/src/generated/engine.js';
import initFiles, * as files from '../../web/src/generated/files.js';
import * as levels from '../../web/src/generated/rooms.js';
import * as lands from '../../web/src/generated/vegetation.js';
import { fetched } from './contender.js';
import { timed } from './timing.js';

const quiet = () => {};
const jobs = {};
const calls = {};
const modules = [];

const timer = (times) => (name, work) => {
  const [time, result] = timed(work);
  times[name] = Math.max(times[name] ?? 0, time);
  return result;
};
const job = timer(jobs);
const call = timer(calls);
const results = () => ({
  jobs,
  calls,
  megabytes: modules.reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0) / 2 ** 20,
});

async function start(name, init) {
  const loads = [
    [init, name],
    [initEngine, 'engine'],
    [initFiles, 'files'],
  ];
  modules.push(...(await Promise.all(loads.map(([init, name]) => init({ module_or_path: `${name}.wasm` })))));
}

function open({ Editor }, document) {
  const editor = call('opening', () => new Editor(document));
  editor.act({ type: 'resize', size: [800, 800], pixels: [64, 64] });
  return editor;
}

function stroke(editor) {
  const phases = ['move', 'down', ...Array(12).fill('move'), 'up'];
  phases.forEach((phase, place) => {
    call(place === 0 ? 'a first hover' : 'painting', () => {
      editor.act({
        type: 'pointer',
        phase,
        id: 1,
        at: [400, 380 + 6 * place],
        button: 'primary',
        touch: false,
        shift: false,
        alt: false,
      });
      editor.advance(0);
      editor.newState();
    });
  });
  call('an autosave', () => JSON.stringify(editor.stored()));
}

export async function character(path) {
  await start('body', bodies.default);
  const sources = { model: { path, bytes: await fetched(path) }, sideFiles: [] };
  const editor = open(
    bodies,
    job('reading', () => files.openModel(sources, 'body', quiet)),
  );
  const input = call('starting a job', () => editor.beginAuto(0, false));
  const masks = job('Auto', () => engine.auto(input, quiet));
  call('taking its result', () => [editor.finishAuto(masks, 0), editor.newState()]);
  editor.act({ type: 'body', action: { type: 'setTool', tool: 'erase' } });
  stroke(editor);
  const document = call('starting a job', () => editor.snapshot());
  job('export', () => files.exportCulled(document, sources));
  return results();
}

export async function terrain(side) {
  await start('vegetation', lands.default);
  const height = (_, at) => 30000 + 12000 * Math.sin((at % side) / 90) * Math.cos(at / side / 130) + (at / side) * 3;
  const file = { path: 'hills.r16', bytes: new Uint8Array(Uint16Array.from({ length: side * side }, height).buffer) };
  const editor = open(
    lands,
    job('reading and baking', () =>
      files.openTerrain({ model: file, sideFiles: [] }, { size: side / 2, heights: [0, 60] }, quiet),
    ),
  );
  job('planting', () => {
    while (call('planting', () => editor.advance(0)));
  });
  editor.act({ type: 'vegetation', action: { type: 'setTool', tool: 'clear' } });
  stroke(editor);
  const input = call('starting a job', () => editor.beginBake());
  const baked = job('baking', () => engine.bake(input, quiet));
  call('taking its result', () => editor.finishBake(baked));
  return results();
}

export async function level(path) {
  await start('rooms', levels.default);
  const sources = { model: { path, bytes: await fetched(path) }, sideFiles: [] };
  const editor = open(
    levels,
    job('reading', () => files.openModel(sources, 'rooms', quiet)),
  );
  const snapshot = call('the snapshot that follows opening', () => editor.levelSnapshot());
  const input = call('starting a job', () => editor.beginSurvey());
  const found = job('problems', () => engine.survey(snapshot, input));
  call('taking its result', () => [editor.finishSurvey(found), editor.newState()]);
  editor.act({ type: 'rooms', action: { type: 'select', subject: { room: editor.plan().rooms[0].id }, add: false } });
  call('an edit', () => [
    editor.act({ type: 'rooms', action: { type: 'edit', edit: { type: 'delete' } } }),
    editor.newState(),
  ]);
  call('an autosave', () => JSON.stringify(editor.stored()));
  return results();
}
