import type { Action, GarmentFile, State } from '../generated/engine.js';
import { wardrobeOf } from '../jobs/body-state.ts';
import { inWorker, type Task } from '../jobs/client.ts';
import type { ImportedMasks } from '../jobs/masks.ts';
import { shared } from '../jobs/sharing.ts';
import type {
  Added,
  Additions,
  Identified,
  Recipe,
  Source,
  Sourced,
  Sources,
  Supplies,
  Wanted,
  WorkspaceId,
} from '../jobs/types.ts';
import { loadKind } from './kinds/index.ts';
import type { Editor, Kind, Value } from './kinds/kind.ts';

export type Writing =
  | 'saveProject'
  | `export${'Culled' | 'Swappable' | 'MaskJson' | 'Level' | 'Visibility' | 'Changes' | 'Placements' | 'Settings'}`
  | `export${'Chains' | 'Proxies' | 'Policy'}`;

/** The one live copy of a document, with the files that it came from. */
export class Project {
  readonly workspace: WorkspaceId;
  readonly kind: Kind;
  readonly editor: Editor;
  /** Whether it came with work done on it. */
  readonly isSaved: boolean;
  /** The value that each of its kind's settings began with. */
  readonly initial: Map<string, Value>;
  #recipe: Recipe | undefined;
  #sources: Sources | undefined;
  #state: State;
  #isBroken = false;

  private constructor(kind: Kind, { workspace, document, sources, isSaved = false }: Identified, recipe?: Recipe) {
    this.workspace = workspace;
    this.kind = kind;
    this.editor = kind.open(document);
    this.isSaved = isSaved;
    this.#recipe = recipe;
    this.#sources = sources;
    this.#state = this.editor.newState() as State;
    this.initial = new Map(Object.entries(kind.settings).map(([name, { get }]) => [name, get(this.#state)]));
  }

  /** `stored` is work on that sample, as `stored()` gave it. */
  static sample(recipe: Recipe, task: Task, stored?: string): Promise<Project> {
    const { workspace, valley } = recipe;
    const open = async (): Promise<Identified> => {
      const [document] = await Promise.all([
        shared(JSON.stringify(recipe), task, () => inWorker(workspace, {}, (jobs) => jobs.sample(valley))),
        loadKind(workspace),
      ]);
      if (stored === undefined) return { workspace, document };
      return inWorker('files', task, async (jobs, report) =>
        jobs.restore(stored, await jobs.sourcesOfSample(document), report),
      );
    };
    return Project.#from(task, open(), recipe);
  }

  static fromUrl(url: string, wanted: Wanted, task: Task): Promise<Project> {
    // Its likely module loads meanwhile. If that fails, it is tried again when it is needed.
    loadKind(wanted.purpose === 'either' ? 'body' : wanted.purpose).catch(() => {});
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.openUrl(url, wanted, report)),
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
    try {
      if (!this.#isBroken) this.#state = this.editor.newState() ?? this.#state;
    } catch {
      this.#isBroken = true;
    }
    return this.#state;
  }

  /** Whether its wasm has trapped. A trap leaves the editor borrowed for good, which the next look at its state finds. */
  isBroken(): boolean {
    return this.state && this.#isBroken;
  }

  act(action: Action): void {
    this.editor.act(action);
  }

  /** The work as JSON, for an autosave. */
  stored(): string {
    return JSON.stringify(this.editor.stored());
  }

  async sources(): Promise<Sources> {
    if (!this.#sources) {
      const document = this.editor.snapshot();
      const written = await inWorker('files', {}, (jobs) => jobs.sourcesOfSample(document));
      this.#sources ??= written;
    }
    return this.#sources;
  }

  /** Runs Auto. Gives false if its inputs changed meanwhile, and the result was dropped. `now` tells seconds. */
  async auto(byItself: boolean, now: () => number, task: Task): Promise<boolean> {
    const input = this.editor.beginAuto(now(), byItself);
    return this.editor.finishAuto(await inWorker('engine', task, (jobs, report) => jobs.auto(input, report)), now());
  }

  async check(task: Task): Promise<boolean> {
    const document = this.editor.snapshot();
    return this.editor.finishCheck(await inWorker('engine', task, (jobs, report) => jobs.check(document, report)));
  }

  /** Reads the model again in `wardrobe`, with what is `added`, as one undo step. */
  async dress(wardrobe: GarmentFile[], added: Added, task: Task): Promise<true> {
    const before = await this.sources();
    const dressed = await inWorker('files', task, (jobs, report) =>
      jobs.dressFromFiles(before, wardrobe, added, report),
    );
    this.editor.changeWardrobe(dressed.document);
    this.#take(dressed.sources);
    return true;
  }

  /** Adds Nexo's files and placements to a build, as one undo step. */
  furnish(files: Source[], task: Task): Promise<true> {
    return this.#grow('takeFurnished', (opened) =>
      inWorker('files', task, (jobs) => jobs.furnishFromFiles(opened, files)),
    );
  }

  /** Adds files to a terrain, as one undo step. Models look for their side files among `all`. */
  addToTerrain(added: Additions, all: Source[], task: Task): Promise<true> {
    return this.#grow('takeAdditions', (opened) =>
      inWorker('files', task, (jobs) => jobs.addFromFiles(opened, added, all)),
    );
  }

  /** Adds models or a policy to a settlement, as one undo step. Models look for their side files among `all`. */
  supply(added: Supplies, all: Source[], task: Task): Promise<true> {
    return this.#grow('takeSupplies', (opened) =>
      inWorker('files', task, (jobs, report) => jobs.supplyFromFiles(opened, added, all, report)),
    );
  }

  /** Has the editor `take` what a job makes of the work as it is at this call, and keeps the sources that come with that. */
  async #grow(
    take: 'takeFurnished' | 'takeAdditions' | 'takeSupplies',
    job: (opened: Sourced) => Promise<Sourced>,
  ): Promise<true> {
    const [{ version }, document] = [this.state, this.editor.snapshot()];
    const grown = await job({ document, sources: await this.sources() });
    this.editor[take](version, grown.document);
    this.#take(grown.sources);
    return true;
  }

  #take(sources: Sources): void {
    if (sources.sideFiles.length !== this.#sources?.sideFiles.length) this.#recipe = undefined;
    this.#sources = sources;
  }

  /** The side files of a build that hold Nexo's files, in their order. */
  async bundles(): Promise<Source[]> {
    const [paths, { sideFiles }] = [this.state.furniture?.bundles ?? [], await this.sources()];
    return sideFiles.filter(({ path }) => paths.includes(path));
  }

  /** A PNG whose name does not say goes into the mask that the painter is on. */
  async importMasks(files: Source[], task: Task): Promise<ImportedMasks> {
    task.signal?.throwIfAborted();
    const [document, scope] = [this.editor.snapshot(), this.state.body?.painter.scope];
    const imported = await inWorker('files', task, (jobs) =>
      jobs.importMasks(document, files, scope?.garment, scope?.mesh ?? scope?.target),
    );
    this.editor.importMasks(imported.masks);
    return imported;
  }

  /** A file made from the work as it is at this call. */
  async write(job: Writing, task: Task): Promise<Blob> {
    const [document, wardrobe] = [this.editor.snapshot(), wardrobeOf(this.state)];
    const sources = await this.sources();
    return inWorker('files', task, (jobs, report) => {
      if (job === 'exportVisibility' || job === 'exportProxies') return jobs[job](document, report);
      return job === 'exportChains' ? jobs[job](document, sources, report) : jobs[job](document, sources, wardrobe);
    });
  }

  /** Wasm memory is not garbage collected promptly, and a model can hold hundreds of megabytes. */
  close(): void {
    if (!this.isBroken()) this.editor.free();
  }
}
