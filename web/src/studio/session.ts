import { Project } from '../element/project.ts';
import type { Task } from '../jobs/client.ts';
import { baseName, isOpenable, stem } from '../jobs/paths.ts';
import type { Source } from '../jobs/types.ts';
import { Autosave } from './autosave/autosave.ts';
import { type Entry, lastEntry, sourcesOf } from './autosave/store.ts';
import { ask } from './controls/dialog.ts';
import { download } from './download.ts';
import type { Gather } from './incoming.ts';
import type { Studio } from './studio.ts';

/** Which project is open, and whether its work is safe. */
export class Session {
  readonly #studio: Studio;
  #autosave: Autosave | undefined;
  /** The version of the work that is in a file of the user's. None is, if it came unsaved from an autosave. */
  #savedVersion: number | undefined = 0;

  constructor(studio: Studio) {
    this.#studio = studio;
    studio.viewport.listeners.add({ changed: () => this.#autosave?.write(this.unsaved) });
    addEventListener('beforeunload', (event) => {
      if (this.unsaved && this.#autosave?.status !== 'kept') event.preventDefault();
    });
  }

  get name(): string | undefined {
    return this.#studio.state?.model;
  }

  get unsaved(): boolean {
    return (this.#studio.state?.version ?? 0) !== this.#savedVersion;
  }

  get autosave(): Autosave | undefined {
    return this.#autosave;
  }

  /** Opens what this tab had open, or else what was worked on last, or else the sample. */
  async resume(): Promise<void> {
    const entry = await lastEntry().catch(() => undefined);
    if (this.#studio.activities.running.has('open')) return;
    await (entry ? this.openAutosave(entry) : this.openSample());
  }

  async openSample(): Promise<void> {
    const project = await this.#studio.activities.run('open', 'Making the sample', Project.sample);
    if (project) await this.#switchTo(project);
  }

  async openAutosave(entry: Entry): Promise<void> {
    const restore = async (task: Task): Promise<Project> =>
      Project.fromAutosave(entry.stored, await sourcesOf(entry), task);
    await this.#open(entry.name, restore, entry);
  }

  async openFiles(gather: Gather): Promise<void> {
    const studio = this.#studio;
    const found = await studio.activities.run('open', 'Looking at the files', async ({ signal }) => {
      const all = await gather();
      signal?.throwIfAborted();
      const isTaken =
        !all.some(({ path }) => isOpenable(path)) &&
        studio.state &&
        studio.workspace.takeFiles(studio, studio.state, all);
      return { all, chosen: isTaken ? undefined : await chooseModel(all) };
    });
    if (!found?.chosen) return this.#fillVoid();
    const { chosen, all } = found;
    // Stored at once, so that a reload comes back to this model.
    if (await this.#open(baseName(chosen.path), (task) => Project.fromFiles(chosen, all, task))) {
      this.#autosave?.write(false);
    }
  }

  /** Gives whether the file was written. */
  async save(): Promise<boolean> {
    const { viewport, activities, messages } = this.#studio;
    const { project } = viewport;
    if (!project) return false;
    const { version, model } = project.state;
    const name = `${stem(model)}.cullery`;
    const file = await activities.run('save', `Saving ${name}`, (task) => project.write('saveProject', task));
    if (!file) return false;
    download(name, file);
    messages.done(`Saved ${name} to your downloads.`);
    if (project === viewport.project) {
      this.#savedVersion = version;
      this.#autosave?.write(this.unsaved);
    }
    return true;
  }

  /** The open project is not touched until the new one has been read whole. */
  async #open(name: string, read: (task: Task) => Promise<Project>, entry?: Entry): Promise<boolean> {
    const project = await this.#studio.activities.run('open', `Opening ${name}`, read);
    if (project) return this.#switchTo(project, entry);
    await this.#fillVoid();
    return false;
  }

  /** The page is never left empty by a first file that fails or is cancelled. */
  async #fillVoid(): Promise<void> {
    if (!this.#studio.viewport.project && !this.#studio.activities.running.has('open')) await this.openSample();
  }

  async #switchTo(project: Project, entry?: Entry): Promise<boolean> {
    const { viewport, activities, messages } = this.#studio;
    try {
      if (!(await this.#mayLeave(project.state.model))) {
        project.close();
        return false;
      }
      for (const kind of ['compute', 'check', 'add'] as const) activities.cancel(kind);
      if (viewport.project) messages.dismiss(...messages.shown);
      viewport.show(project);
    } catch (error) {
      messages.fail(error);
      return false;
    }
    this.#autosave?.close();
    this.#savedVersion = entry?.unsaved ? undefined : 0;
    this.#autosave = new Autosave(project, entry, (error) => (error ? messages.fail(error) : this.#studio.refresh()));
    this.#studio.search = '';
    this.#studio.refresh();
    return true;
  }

  async #mayLeave(next: string): Promise<boolean> {
    if (!this.unsaved) return true;
    const fate =
      this.#autosave?.status === 'failed'
        ? 'It could not be autosaved, so it will be lost.'
        : 'Its autosave stays in this browser, in the Open menu.';
    const answer = await ask(
      `Save ${this.name} before opening ${next}?`,
      `Your work is not in a project file. ${fate}`,
      [
        { label: 'Open without saving', value: 'open' },
        { label: 'Save and open', value: 'save', primary: true },
      ],
    );
    return answer === 'open' || (answer === 'save' && (await this.save()));
  }
}

/** The one model among `files`, or the one that the user picks. */
async function chooseModel(files: Source[]): Promise<Source | undefined> {
  const models = files.filter(({ path }) => isOpenable(path)).sort((a, b) => a.path.localeCompare(b.path));
  if (models.length === 0) {
    const what = files.length === 1 ? `${baseName(files[0].path)} is not` : `None of those ${files.length} files is`;
    throw new Error(`${what} a kind of file that Cullery opens. Use a .glb, .gltf, .vrm or .cullery file.`);
  }
  const choices = models.map((value) => ({ label: value.path, value }));
  return models.length === 1 ? models[0] : ask('Which one?', 'One model is open at a time.', choices, 'list');
}
