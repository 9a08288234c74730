// Autosaves in IndexedDB. Whatever a release stored here must open in every later one.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Recipe, Source, Sources } from '../../jobs/types.ts';
import type { WorkspaceId } from '../../jobs/workspaces.ts';
import { DEFAULT_WORKSPACE } from '../../jobs/workspaces.ts';

/** One project. */
export interface Entry {
  id: string;
  name: string;
  /** Without it, the Body workspace. */
  workspace?: WorkspaceId;
  /** If it is a built-in sample, with none of the user's files. */
  recipe?: Recipe;
  /** The same JSON as in a project file, with its own version. */
  stored: string;
  /** The same as it was one write earlier, in case that is damaged. */
  earlier?: string;
  /** The model, then its side files. */
  files: FileRecord[];
  /** Whether it holds work that is in no project file. */
  unsaved: boolean;
  /** Whether it holds work at all. A page never learns if a download was cancelled, so saved work is kept too. */
  edited: boolean;
  /** When it was written, in milliseconds since 1970. */
  time: number;
}

export interface FileRecord {
  path: string;
  /** SHA-256, in hex. */
  hash: string;
}

interface Schema extends DBSchema {
  projects: { key: string; value: Entry };
  sources: { key: string; value: Blob | ArrayBuffer };
}

const VERSION = 1;
/** How many projects are kept that were only looked at. The others are never dropped. */
const MAX_RECENT = 5;
const OPEN_IN_TAB = 'cullery.project';

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function reconnectNextTime(): void {
  connection = undefined;
}

function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= openDB<Schema>('cullery', VERSION, {
    upgrade(created): void {
      created.createObjectStore('projects', { keyPath: 'id' });
      created.createObjectStore('sources');
    },
    // A later release in another tab is waiting to upgrade, or the user is clearing the site's data.
    blocking: (_now, _wanted, event) => (event.target as IDBDatabase).close(),
    // Safari drops the connection of a tab that has been in the background.
    terminated: reconnectNextTime,
  });
  connection.catch(reconnectNextTime);
  return connection;
}

/** Newest first. */
export async function entries(): Promise<Entry[]> {
  return (await (await database()).getAll('projects')).sort((a, b) => b.time - a.time);
}

export async function entryOf(id: string): Promise<Entry | undefined> {
  return (await database()).get('projects', id);
}

/** Notes which entry a workspace comes back to when this tab is reloaded. */
export function markOpen(workspace: WorkspaceId, id: string): void {
  sessionStorage.setItem(`${OPEN_IN_TAB}.${workspace}`, id);
}

/** What this tab had open, which may be a sample that was never stored; in a new tab, the newest. */
export async function lastEntry(workspace: WorkspaceId): Promise<Entry | undefined> {
  const id = sessionStorage.getItem(`${OPEN_IN_TAB}.${workspace}`);
  return id === null
    ? (await entries()).find((entry) => (entry.workspace ?? DEFAULT_WORKSPACE) === workspace)
    : entryOf(id);
}

export async function describeFile({ path, blob }: Source): Promise<FileRecord> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer()));
  return { path, hash: Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') };
}

/** Writes an entry, with those of its files, by hash, that the store may lack. */
export async function put(entry: Entry, blobs: [string, Blob][]): Promise<void> {
  try {
    await putFiles(entry, blobs);
  } catch (error) {
    // WebKit's private windows refuse blobs. Bytes are not the rule, since copying a large file stalls the page.
    if ((error as Error).name !== 'UnknownError') throw error;
    const read = async ([hash, blob]: [string, Blob]): Promise<[string, ArrayBuffer]> => [
      hash,
      await blob.arrayBuffer(),
    ];
    await putFiles(entry, await Promise.all(blobs.map(read)));
  }
}

async function putFiles(entry: Entry, files: [string, Blob | ArrayBuffer][]): Promise<void> {
  const writing = (await database()).transaction(['projects', 'sources'], 'readwrite');
  const sources = writing.objectStore('sources');
  const write = async (): Promise<void> => {
    for (const [hash, file] of files) {
      if ((await sources.count(hash)) === 0) await sources.put(file, hash);
    }
    const written = writing.objectStore('projects').put(entry);
    // Once committed, the write goes through even if the tab closes now.
    writing.commit();
    await written;
  };
  await Promise.all([write(), writing.done]);
}

export async function sourcesOf({ name, files }: Entry): Promise<Sources> {
  const read = async ({ path, hash }: FileRecord): Promise<Source> => {
    const file = await (await database()).get('sources', hash);
    if (!file) throw new Error(`The autosave of ${name} has lost ${path}. Open the model or its project file again.`);
    return { path, blob: file instanceof Blob ? file : new Blob([file]) };
  };
  const [model, ...sideFiles] = await Promise.all(files.map(read));
  return { model, sideFiles };
}

/** Runs `use` while no other tab can have the entry, unless one has it now. Gives whether it ran. */
export function withEntry(id: string, use: () => Promise<unknown>): Promise<boolean> {
  return navigator.locks.request(`cullery.${id}`, { ifAvailable: true }, async (lock) => {
    if (lock) await use();
    return lock !== null;
  });
}

/** Deletes an entry and the files that only it used, unless a tab has it open. Gives whether it did. */
export function forget(id: string): Promise<boolean> {
  return withEntry(id, async () => {
    const writing = (await database()).transaction(['projects', 'sources'], 'readwrite');
    const projects = writing.objectStore('projects');
    const sources = writing.objectStore('sources');
    await projects.delete(id);
    const used = new Set((await projects.getAll()).flatMap(({ files }) => files.map(({ hash }) => hash)));
    const unused = (await sources.getAllKeys()).filter((hash) => !used.has(hash));
    await Promise.all([...unused.map((hash) => sources.delete(hash)), writing.done]);
  });
}

export async function prune(): Promise<void> {
  for (const { id } of (await entries()).filter(({ edited }) => !edited).slice(MAX_RECENT)) await forget(id);
}
