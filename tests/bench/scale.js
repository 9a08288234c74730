// Each workspace's jobs at any size: what the worker does, and each call that the page must wait for. It runs in the browser.
import * as body from '../../web/src/generated/body.js';
import * as bodyJobs from '../../web/src/generated/body-jobs.js';
import * as rooms from '../../web/src/generated/rooms.js';
import * as roomsJobs from '../../web/src/generated/rooms-jobs.js';
import * as vegetation from '../../web/src/generated/vegetation.js';
import * as vegetationJobs from '../../web/src/generated/vegetation-jobs.js';
import { fetched } from './contender.js';
import { sourcesOf, startWorkspace } from './instance.js';
import { timed } from './timing.js';

const quiet = () => {};
const jobs = {};
const calls = {};

const timer = (times) => (name, work) => {
  const [time, result] = timed(work);
  times[name] = Math.max(times[name] ?? 0, time);
  return result;
};
const job = timer(jobs);
const call = timer(calls);

/** An editor and a warm worker, between which documents pass as `Project` passes them. */
class Session {
  static async start(id, editorBindings, jobBindings) {
    const session = Object.assign(new Session(), await startWorkspace(id, editorBindings, jobBindings));
    session.worker.keepsAssets = true;
    return session;
  }

  open(name, sources, options) {
    const parcel = job(name, () => this.worker.open(sources, options));
    this.assets = parcel.assets;
    this.editor = this.page.openEditor(parcel, (work) => call('opening', work));
    this.editor.act({ type: 'resize', size: [800, 800], pixels: [64, 64] });
    return this.editor;
  }

  snapshot() {
    return this.page.pack(this.editor.snapshot(), this.assets);
  }

  run(name, request) {
    const { page, worker, editor } = this;
    const [ticket, input] = call('starting a job', () => [editor.begin(request), this.snapshot()]);
    const result = job(name, () => worker.run(input, ticket.job));
    const finish = (message) => {
      if (!editor.finish(ticket, message)) throw new Error(`The result of ${name} is stale.`);
      editor.newState();
    };
    page.unpack(result, finish, (work) => call('taking its result', work));
    this.assets = result.assets;
  }

  results() {
    const bytes = this.page.memory.buffer.byteLength + this.worker.memory.buffer.byteLength;
    return { jobs, calls, megabytes: bytes / 2 ** 20 };
  }
}

function stroke(editor) {
  const phases = ['move', 'down', ...Array(12).fill('move'), 'up'];
  phases.forEach((phase, index) => {
    call(index === 0 ? 'a first hover' : 'painting', () => {
      editor.act({
        type: 'pointer',
        phase,
        id: 1,
        at: [400, 380 + 6 * index],
        button: 'primary',
        touch: false,
        shift: false,
        alt: false,
        ctrl: false,
      });
      editor.advance(0);
      editor.newState();
    });
  });
  call('an autosave', () => editor.stored());
}

export async function character(path) {
  const session = await Session.start('body', body, bodyJobs);
  const sources = sourcesOf(path, await fetched(path));
  const editor = session.open('reading', sources);
  session.run('Auto', { type: 'auto' });
  editor.act({ type: 'workspace', action: { type: 'setTool', tool: 'erase' } });
  stroke(editor);
  const parcel = call('starting a job', () => session.snapshot());
  const exportCulled = (document) => bodyJobs.exportAs(document, { type: 'culled' }, sources, quiet);
  job('export', () => session.worker.unpack(parcel, exportCulled));
  return session.results();
}

export async function terrain(side) {
  const session = await Session.start('vegetation', vegetation, vegetationJobs);
  const height = (_, at) => 30000 + 12000 * Math.sin((at % side) / 90) * Math.cos(at / side / 130) + (at / side) * 3;
  const bytes = new Uint8Array(Uint16Array.from({ length: side * side }, height).buffer);
  const editor = session.open('reading and baking', sourcesOf('hills.r16', bytes), {
    size: side / 2,
    heights: [0, 60],
  });
  job('planting', () => {
    while (call('planting', () => editor.advance(0)));
  });
  editor.act({ type: 'workspace', action: { type: 'setTool', tool: 'clear' } });
  stroke(editor);
  // With other heights, the bake can reuse nothing of the last.
  const edit = { type: 'rescale', width: side / 2, heights: [0, 61] };
  editor.act({ type: 'workspace', action: { type: 'edit', edit } });
  session.run('baking', { type: 'bake' });
  return session.results();
}

export async function level(path) {
  const session = await Session.start('rooms', rooms, roomsJobs);
  const editor = session.open('reading', sourcesOf(path, await fetched(path)));
  call('the snapshot that follows opening', () => session.snapshot());
  session.run('problems', { type: 'analyse', heatMap: false });
  const { rooms: listed } = call("the outliner's list", () => editor.listLayout());
  editor.act({ type: 'workspace', action: { type: 'select', subject: { room: listed[0].id }, add: false } });
  call('an edit', () => [
    editor.act({ type: 'workspace', action: { type: 'edit', edit: { type: 'delete' } } }),
    editor.newState(),
  ]);
  call('an autosave', () => editor.stored());
  return session.results();
}
