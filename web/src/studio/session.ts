import { Project } from '../element/project.ts';
import { applyView } from '../element/view.ts';
import type { GeneratorSettings } from '../generated/engine.js';
import { type Task, unlessAborted } from '../jobs/client.ts';
import { explain } from '../jobs/errors.ts';
import { isOpenable, stem } from '../jobs/paths.ts';
import { type Source, WORKSPACES, type WorkspaceId } from '../jobs/types.ts';
import { Autosave } from './autosave/autosave.ts';
import { rescue } from './autosave/rescue.ts';
import { type Entry, lastEntry, sourcesOf } from './autosave/store.ts';
import type { Choice } from './choosing.ts';
import { ask } from './controls/dialog.ts';
import { download } from './download.ts';
import type { Gather } from './incoming.ts';
import { announce, leftOut } from './messages.ts';
import { route, wantedOf } from './routing.ts';
import { type Link, readLink } from './share/link.ts';
import type { Studio } from './studio.ts';
import { filesName } from './words.ts';

/** How often a gesture that goes on is autosaved. */
const MID_GESTURE_MILLISECONDS = 600;

/** The project that one workspace has open. */
interface Seat {
  project: Project;
  autosave: Autosave;
  /** The version of the work that is in a file of the user's. None is, if it came unsaved from an autosave. */
  savedVersion: number | undefined;
  /** The files that it was picked from, if it is a cell of a plugin. */
  choice?: Choice;
}

const isUnsaved = (seat: Seat | undefined, state = seat?.project.state): boolean =>
  seat !== undefined && state?.version !== seat.savedVersion;

/** Which workspace is in front, which project each has open, and whether their work is safe. */
export class Session {
  workspace: WorkspaceId = WORKSPACES[0];
  readonly #studio: Studio;
  readonly #seats = new Map<WorkspaceId, Seat>();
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
      broke: () => this.#seat && void rescue(studio, this.#seat.project, this.#seat.autosave),
    });
    addEventListener('beforeunload', (event) => {
      if ([...this.#seats.values()].some((seat) => isUnsaved(seat) && seat.autosave.status !== 'kept'))
        event.preventDefault();
    });
  }

  get #seat(): Seat | undefined {
    return this.#seats.get(this.workspace);
  }

  get name(): string | undefined {
    return this.#studio.state?.model;
  }

  get unsaved(): boolean {
    return isUnsaved(this.#seat, this.#studio.state);
  }

  get autosave(): Autosave | undefined {
    return this.#seat?.autosave;
  }

  get choice(): Choice | undefined {
    return this.#seat?.choice;
  }

  /** Brings a workspace to the front, on what this tab had open in it, or else its last work, or else its sample. */
  async enter(workspace: WorkspaceId): Promise<void> {
    if (workspace !== this.workspace) {
      for (const kind of ['list', 'open'] as const) this.#studio.activities.cancel(kind);
      this.#studio.messages.clear();
    }
    this.#bringForward(workspace);
    const entry = this.#seat ? undefined : await lastEntry(workspace).catch(() => undefined);
    if (this.#isVoid(workspace)) await (entry ? this.openAutosave(entry) : this.openSample());
  }

  async openSample(): Promise<void> {
    await this.#load('Making the sample', (task) => Project.sample({ workspace: this.workspace }, task));
  }

  async openValley(settings: GeneratorSettings): Promise<void> {
    (
      await this.#open('a new valley', (task) => Project.sample({ workspace: 'vegetation', valley: settings }, task))
    )?.autosave.write(false);
  }

  /** Opens the sample that a link's `query` describes, as it was seen. */
  async openLink(workspace: WorkspaceId, query: string): Promise<void> {
    this.#bringForward(workspace);
    let link: Link | undefined;
    const seat = await this.#open('the link', async (task) => {
      link = await readLink(workspace, query);
      return Project.sample(link.recipe, task, link.edits);
    });
    if (!seat || !link) return;
    applyView(this.#studio.viewport, seat.project, link.view, true);
    seat.autosave.write(this.unsaved);
  }

  async openAutosave(entry: Entry): Promise<void> {
    let damage: unknown;
    const restore = async (task: Task): Promise<Project> => {
      const sources = await sourcesOf(entry);
      const { stored, earlier, recipe } = entry;
      return Project.fromAutosave(stored, sources, task, recipe).catch((error) => {
        damage = error;
        if (earlier === undefined) throw error;
        return Project.fromAutosave(earlier, sources, task, recipe).catch(() => Promise.reject(error));
      });
    };
    // What could not be read stays as it is, and the one before it goes on as a copy.
    const seat = await this.#open(entry.name, restore, () => (damage ? undefined : entry));
    if (!seat || !damage) return;
    seat.savedVersion = undefined;
    seat.autosave.write(true);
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
      await (files ? this.#takeFiles(files) : this.#fillVoid(this.workspace));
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
    if (choice === 'furniture') return this.enter(choice).then(() => this.#takeFiles(files));
    if (!choice) return this.#fillVoid(workspace);
    const { chosen, all, supplies } = choice;
    const seat = await this.#open(filesName(supplies?.models ?? [chosen]), async (task) =>
      Project.fromFiles(chosen, all, await wantedOf(choice, workspace, this.#seats.get('furniture')?.project), task),
    );
    if (seat?.project.skipped.length) announce(studio, `Opened ${seat.project.state.model}.`, leftOut(seat.project));
    if (seat && choice.cell) seat.choice = choice;
    // Stored at once, so that a reload comes back to this model.
    seat?.autosave.write(false);
  }

  /** Gives whether the file was written. */
  async save(seat = this.#seat): Promise<boolean> {
    const { activities, messages } = this.#studio;
    if (!seat) return false;
    if (seat.project.isBroken()) return rescue(this.#studio, seat.project, seat.autosave).then(() => false);
    const { version, model } = seat.project.state;
    const name = `${stem(model)}.cullery`;
    const file = await activities.run('save', `Saving ${name}`, (task) => seat.project.write('saveProject', task));
    if (!file) return false;
    download(name, file);
    messages.done(`Saved ${name} to your downloads.`);
    if ([...this.#seats.values()].includes(seat)) {
      seat.savedVersion = version;
      seat.autosave.write(isUnsaved(seat));
    }
    return true;
  }

  /** The open project is not touched until the new one has been read whole. */
  async #open(
    name: string,
    read: (task: Task) => Promise<Project>,
    entry?: () => Entry | undefined,
  ): Promise<Seat | undefined> {
    const { workspace } = this;
    const seat = await this.#load(`Opening ${name}`, read, entry);
    if (!seat) await this.#fillVoid(workspace);
    return seat;
  }

  #load(
    label: string,
    read: (task: Task) => Promise<Project>,
    entry?: () => Entry | undefined,
  ): Promise<Seat | undefined> {
    const opening = this.#studio.activities
      .run('open', label, read)
      .then((project) => project && this.#switchTo(project, entry?.()));
    this.#opening = opening.then(() => {});
    return opening;
  }

  /** A long stroke is work too, and the tab may die before it ends. */
  #keepGesture(): void {
    const seat = this.#seat;
    const state = this.#studio.state;
    const last = this.#midGesture;
    if (!seat || !state?.inGesture || last.timer || state.version === last.version) return;
    last.timer = setTimeout(() => {
      const isOpen = seat === this.#seat && !seat.project.isBroken();
      this.#midGesture = { version: isOpen ? seat.project.state.version : undefined };
      if (isOpen && seat.project.state.inGesture) seat.autosave.write(true);
    }, MID_GESTURE_MILLISECONDS);
  }

  #isVoid(workspace: WorkspaceId): boolean {
    return workspace === this.workspace && !this.#seat && !this.#studio.activities.running.has('open');
  }

  /** The page is never left empty by a first file that fails or is cancelled. */
  async #fillVoid(workspace: WorkspaceId): Promise<void> {
    if (this.#isVoid(workspace)) await this.openSample();
  }

  #bringForward(workspace: WorkspaceId): void {
    history.replaceState(null, '', `#${workspace}`);
    if (workspace === this.workspace) return;
    this.#dropJobs();
    this.workspace = workspace;
    this.#studio.viewport.exchange(this.#seat?.project);
  }

  #dropJobs(): void {
    for (const kind of ['compute', 'check', 'add', 'survey'] as const) this.#studio.activities.cancel(kind);
    this.#studio.search = '';
    this.#studio.refresh();
  }

  async #switchTo(project: Project, entry?: Entry): Promise<Seat | undefined> {
    const { viewport, messages } = this.#studio;
    const before = this.#seats.get(project.workspace);
    try {
      if (before && !(await this.#mayLeave(before, project.state.model))) {
        project.close();
        return undefined;
      }
      this.#bringForward(project.workspace);
      this.#dropJobs();
      if (before) messages.clear();
      viewport.show(project);
    } catch (error) {
      messages.fail(error);
      return undefined;
    }
    before?.autosave.close();
    const autosave = new Autosave(project, entry, (error) => (error ? messages.fail(error) : this.#studio.refresh()));
    const seat = { project, autosave, savedVersion: entry?.unsaved ? undefined : 0 };
    this.#seats.set(project.workspace, seat);
    this.#studio.refresh();
    return seat;
  }

  async #mayLeave(seat: Seat, next: string): Promise<boolean> {
    if (!isUnsaved(seat)) return true;
    const fate =
      seat.autosave.status === 'failed'
        ? 'It could not be autosaved, so it will be lost.'
        : 'Its autosave stays in this browser, in the Open menu.';
    const answer = await ask(
      `Save ${seat.project.state.model} before opening ${next}?`,
      `Your work is not in a project file. ${fate}`,
      [
        { label: 'Open without saving', value: 'open' },
        { label: 'Save and open', value: 'save', primary: true },
      ],
    );
    return answer === 'open' || (answer === 'save' && (await this.save(seat)));
  }
}
