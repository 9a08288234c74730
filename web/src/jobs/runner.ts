// One workspace's jobs on this thread. The worker, the command and the API all go through it.
import type * as files from '../generated/files.js';
import { startFiles } from './files.ts';
import { starter } from './modules.ts';
import { type AssetBindings, type AssetId, type Parcel, pack, release, unpack } from './parcel.ts';
import { applyPatch, type Json, makePatch } from './patch.ts';
import { unwrap, unwrapAll, wrapAll } from './sources.ts';
import type { Report, Source, Sourced, Sources } from './types.ts';
import type { WorkspaceId } from './workspaces.ts';

type Progress = (done: number) => void;

/** What every workspace's jobs module exports. */
interface JobBindings<OpenOptions = never, Job = never, Export = never, ExportReport = unknown> extends AssetBindings {
  default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  open(sources: files.Sources, options: OpenOptions | undefined, progress: Progress): Uint8Array;
  restore(name: string, stored: string, sources: files.Sources, progress: Progress): Uint8Array;
  stored(document: Uint8Array): string;
  save(document: Uint8Array, sources: files.Sources): Uint8Array<ArrayBuffer>;
  usedSources(document: Uint8Array, sources: files.Sources): files.Sources;
  sampleSources(document: Uint8Array): files.Sources;
  run(document: Uint8Array, job: Job, sources: files.Sources | undefined, progress: Progress): Uint8Array;
  exportAs(
    document: Uint8Array,
    kind: Export,
    sources: files.Sources | undefined,
    progress: Progress,
  ): { bytes: Uint8Array<ArrayBuffer>; report: ExportReport };
  /** Only a workspace whose jobs can run on several cores has this, `runShard` and `joinShards`. */
  maxShards?(document: Uint8Array, job: Job): number;
  runShard?(document: Uint8Array, job: Job, index: number, count: number, progress: Progress): Uint8Array;
  joinShards?(document: Uint8Array, job: Job, partials: Uint8Array[]): Uint8Array;
}

export type Shard = [index: number, count: number];

/** Other threads, which take shards of a job. */
export interface Helpers {
  /** How many threads can work at once, this one included. */
  cores: number;
  /** Calls `runShard` on another thread. */
  run(parcel: Parcel, job: unknown, shard: Shard): Promise<Uint8Array>;
}

/** Each thread decodes the assets for itself. All helpers together are given no more than this. */
const MAX_HELPER_BYTES = 256e6;

export interface Exported<ExportReport = unknown> {
  blob: Blob;
  report: ExportReport;
}

interface RunnerOptions<OpenOptions, Job, Export> {
  /** Whether it opens glTF, and so converts FBX and OBJ and looks for side files. */
  readsModels: boolean;
  /** What progress is called while a job or an export runs. */
  stageOf(work: Job | Export): string;
  /** Turns the files that were read into those that the project keeps. */
  prepare?(sources: files.Sources, options: OpenOptions | undefined): files.Sources;
}

/** Any workspace's, for code that only hands its types on. */
export type AnyRunner = Runner<unknown, unknown, unknown>;

export class Runner<OpenOptions, Job, Export, ExportReport = unknown> {
  readonly workspace: WorkspaceId;
  readonly options: RunnerOptions<OpenOptions, Job, Export>;
  /** Whether the assets of one call stay decoded for the next, as they do in a worker. */
  keepsAssets = false;
  helpers: Helpers | undefined;
  readonly #wasm: JobBindings<OpenOptions, Job, Export, ExportReport>;
  readonly #start: () => Promise<void>;
  #held = new Set<AssetId>();

  constructor(
    workspace: WorkspaceId,
    wasm: JobBindings<OpenOptions, Job, Export, ExportReport>,
    options: RunnerOptions<OpenOptions, Job, Export>,
  ) {
    this.workspace = workspace;
    this.options = options;
    this.#wasm = wasm;
    this.#start = starter(`${workspace}-jobs`, wasm.default);
  }

  /** Loads its wasm. Call it before anything else. */
  async start(): Promise<void> {
    await Promise.all([startFiles(), this.#start()]);
  }

  /** A new document on files that have been read. */
  open(read: files.Sources, options: OpenOptions | undefined, report: Report): Sourced {
    const sources = this.options.prepare?.(read, options) ?? read;
    this.#hold([]);
    const parcel = this.#pack(this.#wasm.open(sources, options, (done) => report('Reading', done)));
    return { workspace: this.workspace, parcel, sources: wrapAll(sources) };
  }

  /** Opens the JSON of a project or an autosave. An error calls it by `name`. */
  async restore(name: string, stored: string, sources: Sources, report: Report): Promise<Sourced> {
    const read = await unwrapAll(sources);
    this.#hold([]);
    const parcel = this.#pack(this.#wasm.restore(name, stored, read, (done) => report('Reading', done)));
    return { workspace: this.workspace, parcel, sources, isSaved: true };
  }

  /**
   * Gives the document after the job, followed by the job's output. A job that reads files needs `sources`, and finds
   * those that the project does not keep, such as a table that it imports, among `incoming`.
   */
  async run(parcel: Parcel, job: Job, report: Report, sources?: Sources, incoming: Source[] = []): Promise<Parcel> {
    const read = sources && (await unwrapAll(sources));
    read?.sideFiles.push(...(await Promise.all(incoming.map(unwrap))));
    const progress = (done: number): void => report(this.options.stageOf(job), done);
    return this.use(parcel, async (document) => {
      const shards = await this.#runShards(parcel, job, progress);
      return this.#pack(shards ?? this.#wasm.run(document, job, read, progress), parcel);
    });
  }

  /** One shard of a job that another thread leads. */
  async runShard(parcel: Parcel, job: Job, shard: Shard): Promise<Uint8Array> {
    await this.start();
    return this.use(parcel, (document) => this.#wasm.runShard?.(document, job, ...shard, () => {}) as Uint8Array);
  }

  /** Gives the message that one of the module's own functions makes of a parcel's. */
  change(parcel: Parcel, call: (message: Uint8Array) => Uint8Array): Promise<Parcel> {
    return this.use(parcel, (document) => this.#pack(call(document), parcel));
  }

  /** An export that patches the user's own files needs `sources`. */
  async export(parcel: Parcel, kind: Export, report: Report, sources?: Sources): Promise<Exported<ExportReport>> {
    const read = sources && (await unwrapAll(sources));
    const progress = (done: number): void => report(this.options.stageOf(kind), done);
    const exported = await this.use(parcel, (document) => this.#wasm.exportAs(document, kind, read, progress));
    return { blob: new Blob([exported.bytes]), report: exported.report };
  }

  /** The `.cullery` file. */
  async save(parcel: Parcel, sources: Sources): Promise<Blob> {
    const read = await unwrapAll(sources);
    return new Blob([await this.use(parcel, (document) => this.#wasm.save(document, read))]);
  }

  /** The files that a saved project would hold. */
  async usedSources(parcel: Parcel, sources: Sources): Promise<Sources> {
    const read = await unwrapAll(sources);
    return wrapAll(await this.use(parcel, (document) => this.#wasm.usedSources(document, read)));
  }

  /** A generated sample as files, so that it is stored and exported like any other model. */
  async sampleSources(sample: Parcel): Promise<Sources> {
    return wrapAll(await this.use(sample, this.#wasm.sampleSources));
  }

  /** The work in `stored`, as a patch to that of a new `sample`. */
  async editsTo(sample: Parcel, stored: string): Promise<string> {
    return JSON.stringify(makePatch(JSON.parse(await this.use(sample, this.#wasm.stored)), JSON.parse(stored)));
  }

  async restoreSample(sample: Parcel, edits: string, report: Report): Promise<Sourced> {
    let stored: Json = JSON.parse(await this.use(sample, this.#wasm.stored));
    try {
      stored = applyPatch(stored, JSON.parse(edits));
    } catch {
      throw new Error("The link's edits do not fit this sample. Ask for a saved project.");
    }
    return this.restore('The link', JSON.stringify(stored), await this.sampleSources(sample), report);
  }

  /** Gives a parcel's message to one of the module's own functions. */
  async use<Result>(parcel: Parcel, call: (message: Uint8Array) => Result | Promise<Result>): Promise<Result> {
    this.#hold(parcel.assets.keys());
    try {
      return await unpack(this.#wasm, parcel, call);
    } finally {
      if (!this.keepsAssets) release(this.#wasm, parcel.assets.keys());
    }
  }

  /** What `run` would give, or undefined if the job is not worth splitting. Its assets must be decoded. */
  async #runShards(parcel: Parcel, job: Job, progress: Progress): Promise<Uint8Array | undefined> {
    const { maxShards, runShard, joinShards } = this.#wasm;
    const { helpers } = this;
    if (!(helpers && maxShards && runShard && joinShards)) return undefined;
    const bytes = [...parcel.assets.values()].flat().reduce((sum, { size }) => sum + size, 1);
    const count = Math.min(helpers.cores, maxShards(parcel.bytes, job), 1 + Math.floor(MAX_HELPER_BYTES / bytes));
    if (count < 2) return undefined;
    const others = Array.from({ length: count - 1 }, (_, index) => helpers.run(parcel, job, [index + 1, count]));
    const own = async (): Promise<Uint8Array> => runShard(parcel.bytes, job, 0, count, progress);
    return joinShards(parcel.bytes, job, await Promise.all([own(), ...others]));
  }

  #pack(bytes: Uint8Array, input?: Parcel): Parcel {
    const parcel = pack(this.#wasm, bytes, input?.assets);
    if (this.keepsAssets) this.#hold(parcel.assets.keys());
    else release(this.#wasm, parcel.assets.keys());
    return parcel;
  }

  /** Lets go of the assets of earlier calls, apart from these. */
  #hold(ids: Iterable<AssetId>): void {
    if (!this.keepsAssets) return;
    const held = new Set(ids);
    const unused = [...this.#held].filter((id) => !held.has(id));
    release(this.#wasm, unused);
    this.#held = held;
  }
}
