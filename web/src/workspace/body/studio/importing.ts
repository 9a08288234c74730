// What is added to the open project: garments, clips, missing textures and masks.
import type { Problem } from '../../../generated/files.js';
import { inWorker, type Task } from '../../../jobs/client.ts';
import { baseName, isModel, isVrmAnimation, isZip, modelsAmong } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import { counted } from '../../../jobs/words.ts';
import type { Drop, Routed } from '../../../studio/definition.ts';
import type { Gather } from '../../../studio/incoming.ts';
import { announce, leftOut } from '../../../studio/messages.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { AttachJob, Character, ImportedMasks, ImportJob } from '../jobs.ts';
import type { WithBody } from '../state.ts';
import type { Attached, OwnJobs, PickedFiles } from '../worker.ts';
import { act } from './act.ts';

/** The problems that tell how a garment was joined to the body. */
const BINDING_PROBLEMS = ['unbound', 'misfit', 'same-slot', 'body-copy'];

/** Undefined while another workspace is in front, or no character is open yet. */
function stateOf({ workspace, state }: Studio): WithBody | undefined {
  return workspace.id === 'body' ? (state as WithBody | undefined) : undefined;
}

/** Reads the model again with other attachments, as one undo step. Gives the result, if it did. */
export async function attach(
  studio: Studio,
  label: string,
  change: Omit<AttachJob, 'type'>,
  gather: () => Promise<PickedFiles> = async () => ({ all: [] }),
): Promise<Attached | undefined> {
  return studio.add(label, async (project, task) => {
    const picked = await gather();
    return project.addFiles<AttachJob, OwnJobs, Attached>(
      { type: 'attach', ...change },
      task,
      (jobs, { job, parcel, sources }, report) => jobs.attachFiles({ parcel, sources }, job, picked, report),
    );
  });
}

export async function addGarments(studio: Studio, gather: Gather): Promise<void> {
  const before = stateOf(studio);
  if (!before) return;
  const added = await attach(studio, 'Adding garments', {}, async () => {
    const all = await gather();
    const garments = modelsAmong(all);
    if (garments.length === 0) throw new Error('A garment comes in a .glb, .gltf, .vrm, .fbx or .obj file.');
    return { garments, all };
  });
  const state = stateOf(studio);
  const first = state?.body.items.find(({ file }) => file === before.body.files.length);
  if (!added || !state || !first) return;
  studio.act({ type: 'select', node: first.item.node });
  const isNew = ({ message }: Problem): boolean => before.problems.every((old) => old.message !== message);
  const misfits = state.problems.filter((problem) => BINDING_PROBLEMS.includes(problem.code) && isNew(problem));
  const caveats = [...leftOut(added), ...misfits];
  if (caveats.length > 0) announce(studio, `Added ${first.name}.`, caveats);
}

export async function addClips(studio: Studio, gather: Gather): Promise<void> {
  const before = stateOf(studio);
  if (!before) return;
  const added = await attach(studio, 'Adding clips', {}, async () => {
    const all = await gather();
    const clips = [...modelsAmong(all), ...all.filter(({ path }) => isVrmAnimation(path))];
    if (clips.length === 0) throw new Error('Clips come in an .fbx, .glb, .gltf or .vrma file.');
    return { clips, all };
  });
  const state = stateOf(studio);
  if (!added || !state) return;
  const count = state.body.clips.length - before.body.clips.length;
  act(studio, { type: 'setClip', clip: before.body.clips.length });
  studio.messages.done(`Added ${counted(count, 'clip')}, for Auto and Check.`);
}

/** Takes files that look as if they could be opened, but are clips or a zip of masks. */
export async function interceptDrop(studio: Studio, drop: Drop, task: Task): Promise<Routed | undefined> {
  if (!stateOf(studio)) return undefined;
  if (await isZipOfMasks(drop.openable, task)) {
    void importMasks(studio, async () => drop.openable);
    return 'handled';
  }
  if (await areClips(drop, task)) {
    void addClips(studio, async () => drop.all);
    return 'handled';
  }
  return undefined;
}

async function isZipOfMasks(openable: Source[], task: Task): Promise<boolean> {
  if (openable.length !== 1 || !isZip(openable[0].path)) return false;
  return inWorker<boolean, OwnJobs>('body', task, (jobs) => jobs.holdsMaskTextures(openable[0]));
}

async function areClips({ all, openable }: Drop, task: Task): Promise<boolean> {
  if (openable.length === 0) return all.some(({ path }) => isVrmAnimation(path));
  if (!openable.every(({ path }) => isModel(path) && !/\.(obj|vrm)$/i.test(path))) return false;
  return inWorker<boolean, OwnJobs>('body', task, (jobs) => jobs.holdOnlyClips(openable));
}

export async function addTextures(studio: Studio, textures: Source[]): Promise<void> {
  await attach(studio, 'Adding textures', {}, async () => ({ textures, all: [] }));
}

/** Takes files that are no model as masks. Gives false if they cannot be. */
export function takeFiles(studio: Studio, _: WithBody, all: Source[]): boolean {
  const masks = all.filter(({ path }) => /\.(png|json)$/i.test(path) && !baseName(path).startsWith('._'));
  if (masks.length > 0) void importMasks(studio, async () => masks);
  return masks.length > 0;
}

/** A PNG whose name does not say goes into the mask that the painter is on. */
export async function importMasks(studio: Studio, gather: Gather): Promise<void> {
  const imported = await studio.add('Importing masks', async (project, task) => {
    const files = await gather();
    task.signal?.throwIfAborted();
    const { garment, target, mesh } = (project.state as WithBody).body.painter.scope;
    return project.addFiles<ImportJob, OwnJobs, Character & ImportedMasks>(
      { type: 'importMasks', paths: [], garment, target: mesh ?? target },
      task,
      async (jobs, { job, parcel, sources }) => ({ ...(await jobs.importMasks(parcel, job, files)), sources }),
    );
  });
  if (imported) announce(studio, `Imported ${counted(imported.count, 'mask')}.`, imported.problems);
}
