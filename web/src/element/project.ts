import type { Action, State } from '../generated/engine.js';
import { inWorker, type Task } from '../jobs/client.ts';
import { shared } from '../jobs/sharing.ts';
import type { Identified, Recipe, Source, Sourced, Sources, Wanted, WorkspaceId } from '../jobs/types.ts';
import { loadKind } from './kinds/index.ts';
import type { Editor, Kind, Value } from './kinds/kind.ts';
import { Screen } from './screen.ts';

export type Writing =
  | 'saveProject'
  | `export${'Culled' | 'Swappable' | 'MaskJson' | 'Level' | 'Visibility' | 'Changes' | 'Placements' | 'Settings'}`
  | `export${'Chains' | 'Proxies' | 'Policy'}`;

/** Readies a workspace's module and shaders while a worker is busy. What fails is tried again when it is needed. */
function prepare(workspace: WorkspaceId): void {
  loadKind(workspace)
    .then((kind) => Screen.shared.stageFor(kind))
    .catch(() => {});
}

function makeSample(recipe: Recipe, task: Task): Promise<Uint8Array> {
  return shared(JSON.stringify(recipe), task, () =>
    inWorker(recipe.workspace, {}, (jobs) => jobs.sample(recipe.valley)),
  );
}

/** The one live copy of a document, with the files that it came from. */
export class Project {
  readonly workspace: WorkspaceId;
  readonly kind: Kind;
  readonly editor: Editor;
  /** Whether it came with work done on it. */
  readonly isSaved: boolean;
  /** Why each of the models that came with it and were left out could not be read. */
  readonly skipped: string[];
  /** The value that each of its kind's settings began with. */
  readonly initial: Map<string, Value>;
  #recipe: Recipe | undefined;
  #sources: Sources | undefined;
  #state: State;
  #isBroken = false;

  private constructor(kind: Kind, opened: Identified, recipe?: Recipe) {
    const { workspace, document, sources, isSaved = false, skipped = [] } = opened;
    this.workspace = workspace;
    this.kind = kind;
    this.editor = kind.open(document);
    this.isSaved = isSaved;
    this.skipped = skipped;
    this.#recipe = recipe;
    this.#sources = sources;
    this.#state = this.editor.newState() as State;
    this.initial = new Map(
      Object.entries(kind.settings).map(([name, { get }]) => [name, get(this.#state, this.editor)]),
    );
  }

  /** `edits` are to that sample, as `edits()` gave them. */
  static sample(recipe: Recipe, task: Task, edits?: string): Promise<Project> {
    const { workspace } = recipe;
    prepare(workspace);
    const open = async (): Promise<Identified> => {
      const document = await makeSample(recipe, task);
      if (edits === undefined) return { workspace, document };
      return inWorker('files', task, (jobs, report) => jobs.restoreSample(document, edits, report));
    };
    return Project.#from(task, open(), recipe);
  }

  static fromUrl(url: string, purpose: WorkspaceId, task: Task): Promise<Project> {
    prepare(purpose);
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.openUrl(url, { purpose }, report)),
    );
  }

  /** Opens `chosen`, and looks for its side files among `all`. */
  static fromFiles(chosen: Source, all: Source[], wanted: Wanted, task: Task): Promise<Project> {
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.openFiles(chosen, all, wanted, report)),
    );
  }

  static fromAutosave(stored: string, sources: Sources, task: Task, recipe?: Recipe): Promise<Project> {
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.restore(stored, sources, report)),
      recipe,
    );
  }

  static async #from(task: Task, opening: Promise<Identified>, recipe?: Recipe): Promise<Project> {
    const opened = await opening;
    const kind = await loadKind(opened.workspace);
    task.signal?.throwIfAborted();
    return new Project(kind, opened, recipe);
  }

  /** The built-in sample that it is, as long as none of the user's files has joined it. */
  get recipe(): Recipe | undefined {
    return this.#recipe;
  }

  /** The same object until something in it changes. */
  get state(): State {
    this.#look();
    return this.#state;
  }

  /** Whether its wasm has trapped. */
  isBroken(): boolean {
    this.#look();
    return this.#isBroken;
  }

  /** A trap leaves the editor borrowed for good, so every later call throws. */
  #look(): void {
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
    return JSON.stringify(this.editor.stored());
  }

  /** How the work differs from the sample of `recipe`, as JSON. */
  async edits(recipe: Recipe, task: Task): Promise<string> {
    const stored = this.stored();
    const sample = await makeSample(recipe, task);
    return inWorker('files', task, (jobs) => jobs.editsTo(sample, stored));
  }

  async sources(): Promise<Sources> {
    if (!this.#sources) {
      const document = this.editor.snapshot();
      const written = await inWorker('files', {}, (jobs) => jobs.sourcesOfSample(document));
      this.#sources ??= written;
    }
    return this.#sources;
  }

  /** Has the editor `take` what a job makes of the work as it is at this call, and keeps the sources that come with that. */
  async grow(
    take: 'takeFurnished' | 'takeAdditions' | 'takeSupplies',
    job: (opened: Sourced) => Promise<Sourced>,
  ): Promise<Sourced> {
    const { version } = this.state;
    const document = this.editor.snapshot();
    const grown = await job({ document, sources: await this.sources() });
    this.editor[take](version, grown.document);
    this.takeSources(grown.sources);
    return grown;
  }

  takeSources(sources: Sources): void {
    if (sources.sideFiles.length !== this.#sources?.sideFiles.length) this.#recipe = undefined;
    this.#sources = sources;
  }

  /** A file made from the work as it is at this call. */
  async write(job: Writing, task: Task): Promise<Blob> {
    const document = this.editor.snapshot();
    const sources = await this.sources();
    return inWorker('files', task, (jobs, report) => {
      if (job === 'exportVisibility' || job === 'exportProxies') return jobs[job](document, report);
      return job === 'exportChains' ? jobs[job](document, sources, report) : jobs[job](document, sources);
    });
  }

  /** Wasm memory is not garbage collected promptly, and a model can hold hundreds of megabytes. */
  close(): void {
    if (!this.isBroken()) this.editor.free();
  }
}
