import initEngine, { type Action, Editor, type State } from '../generated/engine.js';
import { inWorker, type Task } from '../jobs/client.ts';
import { compile } from '../jobs/modules.ts';
import type { Opened, Source, Sources } from '../jobs/types.ts';

let engine: Promise<unknown> | undefined;

/** The one live copy of a document, with the files that it came from. */
export class Project {
  readonly editor: Editor;
  #sources: Sources | undefined;
  #state: State;

  private constructor({ document, sources }: Opened) {
    this.editor = new Editor(document);
    this.#sources = sources;
    this.#state = this.editor.newState() as State;
  }

  static sample(task: Task): Promise<Project> {
    return Project.#from(
      task,
      inWorker('engine', task, (jobs) => jobs.sample()),
    );
  }

  static fromUrl(url: string, task: Task): Promise<Project> {
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.openUrl(url, report)),
    );
  }

  /** Opens `chosen`, and looks for its side files among `all`. */
  static fromFiles(chosen: Source, all: Source[], task: Task): Promise<Project> {
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.openFiles(chosen, all, report)),
    );
  }

  static fromAutosave(stored: string, sources: Sources, task: Task): Promise<Project> {
    return Project.#from(
      task,
      inWorker('files', task, (jobs, report) => jobs.restore(stored, sources, report)),
    );
  }

  static async #from(task: Task, opening: Promise<Opened>): Promise<Project> {
    const [opened, module] = await Promise.all([opening, compile('engine')]);
    engine ??= initEngine({ module_or_path: module });
    await engine;
    task.signal?.throwIfAborted();
    return new Project(opened);
  }

  /** The same object until something in it changes. */
  get state(): State {
    this.#state = this.editor.newState() ?? this.#state;
    return this.#state;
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
      this.#sources = await inWorker('files', {}, (jobs) => jobs.sourcesOfSample(document));
    }
    return this.#sources;
  }

  /** Masks by probes, as one undo step. Gives false if the settings changed meanwhile, and the result was dropped. */
  async auto(task: Task): Promise<boolean> {
    const document = this.editor.beginAuto();
    return this.editor.finishAuto(await inWorker('engine', task, (jobs, report) => jobs.probe(document, report)));
  }

  /** The `.cullery` file or the culled model, of the work as it is at this call. */
  async write(job: 'saveProject' | 'exportCulled', task: Task): Promise<Blob> {
    const [document, sources] = [this.editor.snapshot(), await this.sources()];
    return inWorker('files', task, (jobs) => jobs[job](document, sources));
  }

  /** Wasm memory is not garbage collected promptly, and a model can hold hundreds of megabytes. */
  close(): void {
    this.editor.free();
  }
}
