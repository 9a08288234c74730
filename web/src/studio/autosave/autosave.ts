import type { Project } from '../../element/project.ts';
import { explain } from '../../jobs/errors.ts';
import type { Sources } from '../../jobs/types.ts';
import {
  describeFile,
  type Entry,
  entryOf,
  type FileRecord,
  forget,
  markOpen,
  prune,
  put,
  withEntry,
} from './store.ts';

export type Status = 'none' | 'writing' | 'kept' | 'failed';

/** Keeps one open project in the store. */
export class Autosave {
  status: Status;
  id: string | undefined;
  /** The newest work that it was given, whether or not the store has taken it. */
  latest: string | undefined;
  readonly #project: Project;
  readonly #changed: (error?: Error) => void;
  #closed = false;
  #release: (() => void) | undefined;
  /** Those of the project's files that the store holds. */
  #files: FileRecord[] = [];
  /** The work that the store holds. */
  #kept: string | undefined;
  #edited: boolean;
  #queue: Promise<void>;
  #writes = 0;

  /** `entry` is where the project came from, if it came from the store. */
  constructor(project: Project, entry: Entry | undefined, changed: (error?: Error) => void) {
    this.#project = project;
    this.#changed = changed;
    this.latest = this.#kept = entry?.stored;
    this.#edited = entry?.edited ?? false;
    this.status = entry ? 'kept' : 'none';
    this.#queue = this.#claim(entry).catch((error) => this.#fail(error));
  }

  /** Stores the work as it is now. There is no delay: the tab may be closed at any time. */
  write(unsaved: boolean): void {
    const project = this.#project;
    this.#edited ||= unsaved;
    const work = {
      name: project.state.model,
      workspace: project.workspace,
      recipe: project.recipe,
      stored: project.stored(),
      unsaved,
      edited: this.#edited,
      time: Date.now(),
    };
    this.latest = work.stored;
    const sources = project.sources();
    const turn = ++this.#writes;
    if (this.status !== 'failed') this.#set('writing');
    this.#queue = this.#queue
      .then(async () => {
        if (turn === this.#writes) await this.#put(work, await sources);
        if (turn === this.#writes) this.#set('kept');
      })
      .catch((error) => this.#fail(error));
  }

  /** Deletes a closed autosave of the same work, once this one is in the store. */
  supersede(earlier: Autosave): void {
    const remove = async (): Promise<void> => {
      await earlier.#queue;
      if (earlier.id && this.#kept !== undefined) await forget(earlier.id);
    };
    // If that fails, the Open menu lists one project more.
    this.#queue.then(remove).catch(() => {});
  }

  /** Lets other tabs have the entry, once all is written. */
  close(): void {
    this.#closed = true;
    void this.#queue.then(() => this.#release?.());
  }

  /** If another tab has the entry open or has changed it, this one goes on in a copy, so that neither overwrites the other. */
  async #claim(entry: Entry | undefined): Promise<void> {
    if (!isSecureContext) throw new Error('the page is served without HTTPS');
    const fresh = crypto.randomUUID();
    // Before any wait, since the page may be reloaded as soon as the project shows.
    markOpen(this.#project.workspace, entry?.id ?? fresh);
    if (entry && (await this.#hold(entry.id)) && (await entryOf(entry.id))?.time === entry.time) {
      this.#files = entry.files;
    } else {
      this.#release?.();
      await this.#hold(fresh);
    }
  }

  #hold(id: string): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const untilClosed = (): Promise<void> =>
        new Promise((release) => {
          this.id = id;
          this.#release = release;
          resolve(true);
        });
      withEntry(id, untilClosed).then(resolve, reject);
    });
  }

  async #put(work: Omit<Entry, 'id' | 'files'>, { model, sideFiles }: Sources): Promise<void> {
    const { id } = this;
    if (!id) throw new Error('this browser gives the page no storage');
    const added = [model, ...sideFiles].slice(this.#files.length);
    const records = await Promise.all(added.map(describeFile));
    const files = [...this.#files, ...records];
    await put(
      { ...work, earlier: this.#kept, id, files },
      records.map(({ hash }, index) => [hash, added[index].blob]),
    );
    this.#kept = work.stored;
    if (added.length === 0) return;
    this.#files = files;
    if (!this.#closed) markOpen(this.#project.workspace, id);
    void prune();
  }

  #set(status: Status): void {
    this.status = status;
    this.#changed();
  }

  #fail(cause: unknown): void {
    this.#files = [];
    if (this.status === 'failed') return;
    this.status = 'failed';
    const reason = explain(cause).replace(/\.$/, '') || 'the storage is full';
    this.#changed(new Error(`Your work cannot be autosaved (${reason}). Use Save to keep it.`));
  }
}
