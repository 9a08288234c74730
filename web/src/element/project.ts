import { generateSample, inWorker, type Jobs, type Task } from '../jobs/client.ts';
import type { ReadFile, Wanted } from '../jobs/opening.ts';
import { type AssetId, type Parcel, pack, release, unpack } from '../jobs/parcel.ts';
import type { Exported } from '../jobs/runner.ts';
import { shared } from '../jobs/sharing.ts';
import type { Opened, Recipe, Report, Source, Sources } from '../jobs/types.ts';
import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { LoadedViewer, Value } from './definition.ts';
import type { Action, Editor, Opening, State } from './editor.ts';
import { loadViewer } from './load-viewer.ts';
import { warmUp } from './screen.ts';

/** How often files are added again because the work changed while they were read. */
const MAX_ATTEMPTS = 3;

/** What a worker is given: the job as the editor has completed it, and the document as it was then. */
interface Started<Job> {
  job: Job;
  parcel: Parcel;
}

/** What a job that reads files gives back. Sources only ever grow, for undo. */
export interface Added {
  parcel: Parcel;
  sources: Sources;
}

/** Takes each step in a task of its own. */
async function finishOpening(opening: Opening, signal?: AbortSignal): Promise<Editor> {
  let editor: Editor | undefined;
  while (!signal?.aborted) {
    editor = opening.step();
    if (editor) break;
    await new Promise((next) => setTimeout(next));
  }
  opening.free();
  if (!editor) throw signal?.reason;
  return editor;
}

function sampleOf(recipe: Recipe, task: Task): Promise<Parcel> {
  return shared(JSON.stringify(recipe), task, () => generateSample(recipe));
}

/** The one live copy of a document, with the files that it came from. */
export class Project {
  readonly workspace: WorkspaceId;
  readonly definition: LoadedViewer;
  readonly editor: Editor;
  /** Whether it came with work done on it. */
  readonly isSaved: boolean;
  /** Why each of the models that came with it and were left out could not be read. */
  readonly skipped: string[];
  /** Whether its work may hold what came from a file, as a mask, a table or a policy does. */
  hasImports: boolean;
  /** The value that each of its settings began with. */
  readonly initial: Map<string, Value>;
  /** The encoded assets of the document, and of all that undo can bring back. */
  readonly #assets: Map<AssetId, Blob[]>;
  readonly #isBaked: boolean;
  #recipe: Recipe | undefined;
  #sources: Sources | undefined;
  #state: State;
  #isBroken = false;

  private constructor(definition: LoadedViewer, editor: Editor, opened: Opened, recipe?: Recipe) {
    this.workspace = opened.workspace;
    this.definition = definition;
    this.editor = editor;
    this.isSaved = opened.isSaved ?? false;
    this.hasImports = this.isSaved;
    this.skipped = opened.skipped ?? [];
    this.#assets = new Map(opened.parcel.assets);
    this.#isBaked = opened.isBaked ?? false;
    this.#recipe = recipe;
    this.#sources = opened.sources;
    this.#state = editor.newState() as State;
    this.initial = new Map(
      Object.entries(definition.settings).map(([name, { get }]) => [name, get(this.#state, editor)]),
    );
  }

  /** `edits` are to that sample, as `edits()` gave them. */
  static async sample(recipe: Recipe, task: Task, edits?: string): Promise<Project> {
    const { workspace } = recipe;
    warmUp(loadViewer(workspace, 'full'));
    const parcel = await sampleOf(recipe, task);
    if (edits === undefined) return Project.#open({ workspace, parcel }, task, recipe);
    const edited = await inWorker(workspace, task, (jobs, report) => jobs.restoreSample(parcel, edits, report));
    return Project.#open(edited, task, recipe);
  }

  /** Opens `chosen`, and looks for its side files among `all`. */
  static async fromFiles(
    workspace: WorkspaceId,
    chosen: Source,
    all: Source[],
    wanted: Wanted,
    task: Task,
  ): Promise<Project> {
    const read = await inWorker<Opened | ReadFile>(workspace, task, (jobs, report) =>
      jobs.openFiles(chosen, all, wanted, report),
    );
    return Project.#open(read, task);
  }

  static async fromAutosave(
    workspace: WorkspaceId,
    stored: string,
    sources: Sources,
    task: Task,
    recipe?: Recipe,
  ): Promise<Project> {
    const name = `The autosave of ${sources.model.path}`;
    const opened = await inWorker(workspace, task, (jobs, report) => jobs.restore(name, stored, sources, report));
    return Project.#open(opened, task, recipe);
  }

  static #open(read: Opened | ReadFile, task: Task, recipe?: Recipe): Promise<Project> {
    return Project.open(read, loadViewer(read.workspace, 'full'), task, recipe);
  }

  static async open(
    read: Opened | ReadFile,
    viewer: Promise<LoadedViewer>,
    task: Task,
    recipe?: Recipe,
  ): Promise<Project> {
    const definition = await viewer;
    const opened =
      'parcel' in read ? read : await inWorker(read.workspace, task, (jobs, report) => jobs.openRead(read, report));
    const { wasm } = definition;
    try {
      const opening = await unpack(wasm, opened.parcel, (document) => new wasm.Opening(document));
      return new Project(definition, await finishOpening(opening, task.signal), opened, recipe);
    } finally {
      release(wasm, opened.parcel.assets.keys());
    }
  }

  /** The built-in sample that it is, as long as none of the user's files has joined it. */
  get recipe(): Recipe | undefined {
    return this.#recipe;
  }

  /** The same object until something in it changes. */
  get state(): State {
    this.#pollState();
    return this.#state;
  }

  /** Whether its wasm has trapped. */
  isBroken(): boolean {
    this.#pollState();
    return this.#isBroken;
  }

  /** A trap leaves the editor borrowed for good, so every later call throws. */
  #pollState(): void {
    try {
      if (!this.#isBroken) this.#state = this.editor.newState() ?? this.#state;
    } catch (error) {
      console.error(error);
      this.#isBroken = true;
    }
  }

  act(action: Action): void {
    this.editor.act(action);
  }

  /** The work as JSON, for an autosave. */
  stored(): string {
    return this.editor.stored();
  }

  /** The document as it is now. This copies the work, and no asset that has been encoded before. */
  snapshot(): Parcel {
    const { wasm } = this.definition;
    const parcel = pack(wasm, this.editor.snapshot(), this.#assets);
    release(wasm, parcel.assets.keys());
    this.#keepAssets(parcel);
    return parcel;
  }

  /** How the work differs from the sample of `recipe`, as JSON. */
  async edits(recipe: Recipe, task: Task): Promise<string> {
    const stored = this.stored();
    const sample = await sampleOf(recipe, task);
    return inWorker(this.workspace, task, (jobs) => jobs.editsTo(sample, stored));
  }

  async sources(): Promise<Sources> {
    if (this.#isBaked) throw new Error('A folder from Share → Embed holds no source files, so it cannot be saved.');
    if (!this.#sources) {
      const sample = this.snapshot();
      const written = await inWorker(this.workspace, {}, (jobs) => jobs.sampleSources(sample));
      this.#sources ??= written;
    }
    return this.#sources;
  }

  /**
   * Runs a job on the work as it is at this call, and has the editor take the result. Gives false if that was stale.
   * Without `perform`, the job goes to a worker as it is.
   */
  async run<Job>(job: Job, task: Task, perform?: (started: Started<Job>) => Promise<Parcel>): Promise<boolean> {
    const ticket = this.editor.begin(job);
    const parcel = this.snapshot();
    const result = await (perform?.({ job: ticket.job as Job, parcel }) ??
      inWorker(this.workspace, task, (jobs, report) => jobs.run(parcel, ticket.job, report)));
    const { wasm } = this.definition;
    try {
      return await unpack(wasm, result, (message) => {
        task.signal?.throwIfAborted();
        return this.editor.finish(ticket, message);
      });
    } finally {
      release(wasm, result.assets.keys());
      this.#keepAssets(result);
    }
  }

  /** Runs a job that reads files, through one of the worker's `Own` functions, and keeps the sources that come of it. */
  async addFiles<Job, Own, Result extends Added>(
    job: Job,
    task: Task,
    perform: (jobs: Jobs<Own>, started: Started<Job> & { sources: Sources }, report: Report) => Promise<Result>,
  ): Promise<Result> {
    const sources = await this.sources();
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      let added: Result | undefined;
      const isTaken = await this.run(job, task, async (started) => {
        added = await inWorker<Result, Own>(this.workspace, task, (jobs, report) =>
          perform(jobs, { ...started, sources }, report),
        );
        return added.parcel;
      });
      if (!isTaken || !added) continue;
      if (added.sources.sideFiles.length !== sources.sideFiles.length) this.#recipe = undefined;
      this.#sources = added.sources;
      this.hasImports = true;
      return added;
    }
    throw new Error('The work kept changing while the files were read. Add them again.');
  }

  /** A file made from the work as it is at this call. */
  async export<ExportReport = unknown>(kind: unknown, task: Task): Promise<Exported<ExportReport>> {
    const parcel = this.snapshot();
    const sources = await this.sources();
    const exported = await inWorker(this.workspace, task, (jobs, report) => jobs.export(parcel, kind, report, sources));
    return exported as Exported<ExportReport>;
  }

  /** The `.cullery` file of the work as it is at this call. */
  async save(task: Task): Promise<Blob> {
    const parcel = this.snapshot();
    const sources = await this.sources();
    return inWorker(this.workspace, task, (jobs) => jobs.save(parcel, sources));
  }

  /** Wasm memory is not garbage collected promptly, and a model can hold hundreds of megabytes. */
  close(): void {
    if (!this.isBroken()) this.editor.free();
    this.#assets.clear();
  }

  /** Adds a parcel's blobs, and forgets those that neither the document nor its history refers to. */
  #keepAssets({ assets }: Parcel): void {
    for (const [id, pages] of assets) this.#assets.set(id, pages);
    for (const id of this.#assets.keys()) if (!this.definition.wasm.isAssetAlive(id)) this.#assets.delete(id);
  }
}
