// From a file to a document, in whichever workspace the file is for.
import * as wasm from '../generated/files.js';
import { gather, isArchive } from './gather.ts';
import type { Origin } from './origins.ts';
import type { Runner } from './runner.ts';
import { unwrapAll, wrapAll } from './sources.ts';
import type { Report, Sourced, Sources } from './types.ts';
import { type WorkspaceId, workspaceThatOpens } from './workspaces.ts';

export interface Wanted<Options = unknown> {
  /** What the workspace is told about the file. A project says for itself. */
  options?: Options;
  /** Whether a model with rooms in it goes to the workspace for levels. */
  detectsLevels?: boolean;
}

/** A file that has been read and is yet to be opened, with the workspace that it is for. */
export interface ReadFile {
  workspace: WorkspaceId;
  name: string;
  sources: Sources;
  /** The JSON of its work, if it is a project. */
  stored?: string;
}

export async function open<Options, Job, Export>(
  runner: Runner<Options, Job, Export>,
  origin: Origin,
  { options, detectsLevels = false }: Wanted<Options>,
  report: Report,
): Promise<Sourced | ReadFile> {
  await runner.start();
  const { name } = origin;
  const read = await gather(origin, !runner.options.readsModels, report);
  if (isArchive(read.model)) {
    const { workspace, stored, sources } = wasm.readProject(name, read.model.bytes);
    if (workspace !== runner.workspace) return { workspace, name, stored, sources: wrapAll(sources) };
    return runner.restore(name, stored, wrapAll(sources), report);
  }
  const workspace = workspaceThatOpens(wasm.kindOf(name, read.model.bytes, detectsLevels)) ?? runner.workspace;
  if (workspace !== runner.workspace) return { workspace, name, sources: wrapAll(read) };
  return runner.open(read, options, report);
}

/** Opens a file for one workspace alone. */
export async function openAs<Options, Job, Export>(
  runner: Runner<Options, Job, Export>,
  origin: Origin,
  options: Options | undefined,
  report: Report,
): Promise<Sourced> {
  const opened = await open(runner, origin, { options }, report);
  if ('parcel' in opened) return opened;
  throw new Error(`${origin.name} is for the ${opened.workspace} workspace, and not for ${runner.workspace}.`);
}

/** Opens a file that has been read already, in the workspace that it is for. */
export async function openRead<Options, Job, Export>(
  runner: Runner<Options, Job, Export>,
  { name, stored, sources }: ReadFile,
  options: Options | undefined,
  report: Report,
): Promise<Sourced> {
  await runner.start();
  if (stored !== undefined) return runner.restore(name, stored, sources, report);
  return runner.open(await unwrapAll(sources), options, report);
}
