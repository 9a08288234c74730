import { Project } from '../element/project.ts';
import { applyView, viewOf } from '../element/view.ts';
import { type Task, unlessAborted } from '../jobs/client.ts';
import { explain } from '../jobs/errors.ts';
import { baseName, isOpenable, stem } from '../jobs/paths.ts';
import type { Recipe, Source, Sources } from '../jobs/types.ts';
import { DEFAULT_WORKSPACE, type WorkspaceId } from '../jobs/workspaces.ts';
import { Autosave } from './autosave/autosave.ts';
import { type Entry, lastEntry, sourcesOf } from './autosave/store.ts';
import { ask } from './controls/dialog.ts';
import type { FileChoice } from './definition.ts';
import { download } from './download.ts';
import type { Gather } from './incoming.ts';
import { type Link, readLink } from './link.ts';
import { announce, leftOut } from './messages.ts';
import { rescue } from './rescue.ts';
import { route } from './routing.ts';
import type { Studio } from './studio.ts';
import { addTextures } from './textures.ts';

/** How often a gesture that goes on is autosaved. */
const MID_GESTURE_MILLISECONDS = 600;

/** The project that one workspace has open. */
interface Tab {
  project: Project;
  autosave: Autosave;
  /** The version of the work that is in a file of the user's. None is, if it came unsaved from an autosave. */
  savedVersion: number | undefined;
  /** The files that it was picked from, if it was opened in this tab. */
  choice?: FileChoice;
}

const isUnsaved = (tab: Tab | undefined, state = tab?.project.state): boolean =>
  tab !== undefined && state?.version !== tab.savedVersion;

/** Which workspace is in front, which project each has open, and whether their work is safe. */
export class Session {
  workspace: WorkspaceId = DEFAULT_WORKSPACE;
  readonly #studio: Studio;
  readonly #tabs = new Map<WorkspaceId, Tab>();
  /** Settles when the project that is being opened is on show, or has failed. */
  #opening: Promise<void> = Promise.resolve();
  /** Drops are listed in turn, so that none cancels the one before. */
  #listing: Promise<unknown> = Promise.resolve();
  #midGesture: { timer?: ReturnType<typeof setTimeout>; version?: number } = {};

  constructor(studio: Studio) {
    this.#studio = studio;
    studio.viewport.listeners.add({
      changed: () => this.autosave?.write(this.unsaved),
      refreshed: () => this.#keepGesture(),
      broke: () => this.#tab && void rescue(studio, this.#tab.project, this.#tab.autosave),
    });
    addEventListener('beforeunload', (event) => {
      if ([...this.#tabs.values()].some((tab) => isUnsaved(tab) && tab.autosave.status !== 'kept'))
        event.preventDefault();
    });
  }

  get #tab(): Tab | undefined {
    return this.#tabs.get(this.workspace);
  }

  get name(): string | undefined {
    return this.#studio.state?.model;
  }

  get unsaved(): boolean {
    return isUnsaved(this.#tab, this.#studio.state);
  }

  get autosave(): Autosave | undefined {
    return this.#tab?.autosave;
  }

  get choice(): FileChoice | undefined {
    return this.#tab?.choice;
  }

  /** Whether an autosave is that of a project which this page has open, in any workspace. */
  hasOpen(autosaveId: string): boolean {
    return [...this.#tabs.values()].some(({ autosave }) => autosave.id === autosaveId);
  }

  /** The project that a workspace has open, even if another is in front. */
  projectOf(workspace: WorkspaceId): Project | undefined {
    return this.#tabs.get(workspace)?.project;
  }

  /** Brings a workspace to the front, on what this tab had open in it, or else its last work, or else its sample. */
  async enter(workspace: WorkspaceId): Promise<void> {
    if (workspace !== this.workspace) {
      for (const kind of ['list', 'open'] as const) this.#studio.activities.cancel(kind);
      this.#studio.messages.clear();
    }
    this.#bringForward(workspace);
    const entry = this.#tab ? undefined : await lastEntry(workspace).catch(() => undefined);
    if (this.#isEmpty(workspace)) await (entry ? this.openAutosave(entry) : this.openSample());
  }

  async openSample(): Promise<void> {
    await this.#load('Making the sample', (task) => Project.sample({ workspace: this.workspace }, task));
  }

  /** Opens a sample with parameters. Progress calls it `name`. */
  async openRecipe(name: string, recipe: Recipe): Promise<void> {
    const tab = await this.#open(name, (task) => Project.sample(recipe, task));
    tab?.autosave.write(false);
  }

  /** Opens the sample that a link's `query` describes, as it was seen. */
  async openLink(workspace: WorkspaceId, query: string): Promise<void> {
    this.#bringForward(workspace);
    let link: Link | undefined;
    const tab = await this.#open('the link', async (task) => {
      link = await readLink(this.#studio.workspace, query);
      return Project.sample(link.recipe, task, link.edits);
    });
    if (!tab || !link) return;
    applyView(this.#studio.viewport, tab.project, link.view, true);
    tab.autosave.write(this.unsaved);
  }

  async openAutosave(entry: Entry): Promise<void> {
    let damage: unknown;
    const restore = async (task: Task): Promise<Project> => {
      const sources = await sourcesOf(entry);
      const { stored, earlier, recipe, workspace = DEFAULT_WORKSPACE } = entry;
      return Project.fromAutosave(workspace, stored, sources, task, recipe).catch((error) => {
        damage = error;
        if (earlier === undefined) throw error;
        return Project.fromAutosave(workspace, earlier, sources, task, recipe).catch(() => Promise.reject(error));
      });
    };
    // What could not be read stays as it is, and the one before it goes on as a copy.
    const tab = await this.#open(entry.name, restore, () => (damage ? undefined : entry));
    if (!tab || !damage) return;
    tab.savedVersion = undefined;
    tab.autosave.write(true);
    this.#studio.messages.warn(`${explain(damage)}\nThe autosave before it is open instead.`);
  }

  openFiles(gather: Gather): Promise<void> {
    const { activities, messages } = this.#studio;
    const earlier = this.#opening;
    const list = (task: Task): Promise<Source[]> => unlessAborted(gather(), task.signal);
    const listing = this.#listing.then(() => activities.run('list', 'Looking at the files', list));
    const take = async (files: Source[] | undefined): Promise<void> => {
      // A texture, a mask or a table is meant for the project that is on its way, and must not cancel it.
      if (!files?.some(({ path }) => isOpenable(path))) await earlier;
      await (files ? this.#takeFiles(files) : this.#openSampleIfEmpty(this.workspace));
    };
    messages.clear();
    this.#listing = listing;
    this.#opening = listing.then(take);
    return this.#opening;
  }

  async #takeFiles(files: Source[]): Promise<void> {
    const studio = this.#studio;
    const { workspace } = this;
    const choice = await studio.activities.run('open', 'Looking at the files', (task) => route(studio, files, task));
    if (!choice || choice === 'handled') return this.#openSampleIfEmpty(workspace);
    if ('enter' in choice) return this.enter(choice.enter).then(() => this.#takeFiles(files));
    if ('textures' in choice) return addTextures(studio, choice.textures);
    const { chosen, all, wanted, label = baseName(chosen.path) } = choice;
    const tab = await this.#open(label, (task) => Project.fromFiles(choice.workspace, chosen, all, wanted, task));
    if (tab?.project.skipped.length) announce(studio, `Opened ${tab.project.state.model}.`, leftOut(tab.project));
    if (tab) tab.choice = choice;
    // Stored at once, so that a reload comes back to this model.
    tab?.autosave.write(false);
  }

  /** Reads the open project again from other `sources`, with the same work and view. Gives whether it did. */
  async reread(label: string, sources: (project: Project, task: Task) => Promise<Sources>): Promise<boolean> {
    const { activities, viewport } = this.#studio;
    const before = this.#tab?.project;
    if (!before) return false;
    const project = await activities.run('open', label, async (task) => {
      const files = await sources(before, task);
      const { version } = before.state;
      const project = await Project.fromAutosave(before.workspace, before.stored(), files, task);
      if (before.state.version === version) return project;
      project.close();
      throw new Error('The work changed while the files were read. Add them again.');
    });
    if (!project) return false;
    const view = viewOf(before, true);
    const earlier = this.#tabs.get(before.workspace)?.autosave;
    const tab = this.#replace(project);
    if (!tab) return false;
    applyView(viewport, project, view, true);
    tab.savedVersion = undefined;
    tab.autosave.write(true);
    if (earlier) tab.autosave.supersede(earlier);
    return true;
  }

  /** Gives whether the file was written. */
  async save(tab = this.#tab): Promise<boolean> {
    const { activities, messages } = this.#studio;
    if (!tab) return false;
    if (tab.project.isBroken()) return rescue(this.#studio, tab.project, tab.autosave).then(() => false);
    const { version, model } = tab.project.state;
    const name = `${stem(model)}.cullery`;
    const file = await activities.run('save', `Saving ${name}`, (task) => tab.project.save(task));
    if (!file) return false;
    download(name, file);
    messages.done(`Saved ${name} to your downloads.`);
    if ([...this.#tabs.values()].includes(tab)) {
      tab.savedVersion = version;
      tab.autosave.write(isUnsaved(tab));
    }
    return true;
  }

  /** The open project is not touched until the new one has been read whole. */
  async #open(
    name: string,
    read: (task: Task) => Promise<Project>,
    entry?: () => Entry | undefined,
  ): Promise<Tab | undefined> {
    const { workspace } = this;
    const tab = await this.#load(`Opening ${name}`, read, entry);
    if (!tab) await this.#openSampleIfEmpty(workspace);
    return tab;
  }

  #load(
    label: string,
    read: (task: Task) => Promise<Project>,
    entry?: () => Entry | undefined,
  ): Promise<Tab | undefined> {
    const opening = this.#studio.activities
      .run('open', label, read)
      .then((project) => project && this.#switchTo(project, entry?.()));
    this.#opening = opening.then(() => {});
    return opening;
  }

  /** A long stroke is work too, and the tab may die before it ends. */
  #keepGesture(): void {
    const tab = this.#tab;
    const state = this.#studio.state;
    const last = this.#midGesture;
    if (!tab || !state?.inGesture || last.timer || state.version === last.version) return;
    last.timer = setTimeout(() => {
      const isOpen = tab === this.#tab && !tab.project.isBroken();
      this.#midGesture = { version: isOpen ? tab.project.state.version : undefined };
      if (isOpen && tab.project.state.inGesture) tab.autosave.write(true);
    }, MID_GESTURE_MILLISECONDS);
  }

  #isEmpty(workspace: WorkspaceId): boolean {
    // A cancelled activity may take a while to end.
    const isOpening = this.#studio.activities.running.get('open')?.controller.signal.aborted === false;
    return workspace === this.workspace && !this.#tab && !isOpening;
  }

  /** The page is never left empty by a first file that fails or is cancelled. */
  async #openSampleIfEmpty(workspace: WorkspaceId): Promise<void> {
    if (this.#isEmpty(workspace)) await this.openSample();
  }

  #bringForward(workspace: WorkspaceId): void {
    history.replaceState(null, '', `#${workspace}`);
    if (workspace === this.workspace) return;
    this.#dropJobs();
    this.workspace = workspace;
    this.#studio.viewport.exchange(this.#tab?.project);
  }

  #dropJobs(): void {
    for (const kind of ['compute', 'check', 'add', 'analyse'] as const) this.#studio.activities.cancel(kind);
    this.#studio.search = '';
    this.#studio.refresh();
  }

  async #switchTo(project: Project, entry?: Entry): Promise<Tab | undefined> {
    const before = this.#tabs.get(project.workspace);
    if (!before || (await this.#mayLeave(before, project.state.model))) return this.#replace(project, entry);
    project.close();
    return undefined;
  }

  #replace(project: Project, entry?: Entry): Tab | undefined {
    const { viewport, messages } = this.#studio;
    const before = this.#tabs.get(project.workspace);
    try {
      this.#bringForward(project.workspace);
      this.#dropJobs();
      if (before) messages.clear();
      viewport.show(project);
    } catch (error) {
      messages.fail(error);
      return undefined;
    }
    before?.autosave.close();
    const autosave = new Autosave(project, entry, (error) => {
      if (!error) return this.#studio.refresh();
      // Saving to a file ends the danger too.
      const { savedVersion } = tab;
      messages.fail(error, () => autosave.status === 'failed' && tab.savedVersion === savedVersion);
    });
    const tab: Tab = { project, autosave, savedVersion: entry?.unsaved ? undefined : 0 };
    this.#tabs.set(project.workspace, tab);
    this.#studio.refresh();
    return tab;
  }

  async #mayLeave(tab: Tab, next: string): Promise<boolean> {
    if (!isUnsaved(tab)) return true;
    const consequence =
      tab.autosave.status === 'failed'
        ? 'It could not be autosaved, so it will be lost.'
        : 'Its autosave stays in this browser, in the Open menu.';
    const answer = await ask(
      `Save ${tab.project.state.model} before opening ${next}?`,
      `Your work is not in a project file. ${consequence}`,
      [
        { label: 'Open without saving', value: 'open' },
        { label: 'Save and open', value: 'save', primary: true },
      ],
    );
    return answer === 'open' || (answer === 'save' && (await this.save(tab)));
  }
}
