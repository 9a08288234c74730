// What is added to the open project: garments, clips, missing textures and masks.
import type { Problem } from '../../generated/engine.js';
import { type Attachments, attachmentsOf, type WithBody } from '../../jobs/body-state.ts';
import { inWorker, type Task } from '../../jobs/client.ts';
import { baseName, findSideFile, isModel, isVrmAnimation, isZip, modelsAmong, stem } from '../../jobs/paths.ts';
import type { Added, Source, Sourced } from '../../jobs/types.ts';
import { counted } from '../../jobs/words.ts';
import type { Gather } from '../incoming.ts';
import { announce, leftOut } from '../messages.ts';
import type { Studio } from '../studio.ts';

/** The problems that tell how a garment was joined to the body. */
const FITTING = ['unbound', 'misfit', 'same-slot', 'body-copy'];

/** Reads the model again with other garments or clips, as one undo step. Gives the result, if it did. */
export async function redress(
  studio: Studio,
  label: string,
  attached: Attachments,
  gather: () => Promise<Added> = async () => ({ all: [] }),
): Promise<Sourced | undefined> {
  return studio.add(label, async (project, task) => {
    const added = await gather();
    const before = await project.sources();
    const dressed = await inWorker('files', task, (jobs, report) =>
      jobs.dressFromFiles(before, attached, added, report),
    );
    project.editor.changeWardrobe(dressed.document);
    project.takeSources(dressed.sources);
    return dressed;
  });
}

export async function addGarments(studio: Studio, gather: Gather): Promise<void> {
  const before = studio.state;
  if (!before) return;
  const added = await redress(studio, 'Adding garments', attachmentsOf(before), async () => {
    const all = await gather();
    const garments = modelsAmong(all);
    if (garments.length === 0) throw new Error('A garment comes in a .glb, .gltf, .vrm, .fbx or .obj file.');
    return { garments, all };
  });
  const { state } = studio;
  const first = state?.body?.items.find(({ file }) => file === attachmentsOf(before).wardrobe.length);
  if (!added || !state || !first) return;
  studio.act({ type: 'select', node: first.item.node });
  const isNew = ({ message }: Problem): boolean => before.problems.every((old) => old.message !== message);
  const misfits = state.problems.filter((problem) => FITTING.includes(problem.code) && isNew(problem));
  const caveats = [...leftOut(added), ...misfits];
  if (caveats.length > 0) announce(studio, `Added ${first.name}.`, caveats);
}

export async function addClips(studio: Studio, gather: Gather): Promise<void> {
  const before = studio.state;
  if (!before) return;
  const added = await redress(studio, 'Adding clips', attachmentsOf(before), async () => {
    const all = await gather();
    const clips = [...modelsAmong(all), ...all.filter(({ path }) => isVrmAnimation(path))];
    if (clips.length === 0) throw new Error('Clips come in an .fbx, .glb, .gltf or .vrma file.');
    return { clips, all };
  });
  if (!added || !studio.state) return;
  const count = studio.state.clips.length - before.clips.length;
  studio.act({ type: 'setClip', clip: before.clips.length });
  studio.messages.done(`Added ${counted(count, 'clip')}, for Auto and Check.`);
}

/** Takes files that look as if they could be opened, but are clips or a zip of masks. Gives whether it did. */
export async function takeLookalikes(studio: Studio, all: Source[], openable: Source[], task: Task): Promise<boolean> {
  const [first] = openable;
  if (
    openable.length === 1 &&
    isZip(first.path) &&
    (await inWorker('files', task, (jobs) => jobs.holdsMaskTextures(first)))
  ) {
    void importMasks(studio, async () => openable);
    return true;
  }
  const areClips =
    openable.length === 0
      ? all.some(({ path }) => isVrmAnimation(path))
      : openable.every(({ path }) => isModel(path) && !/\.(obj|vrm)$/i.test(path)) &&
        (await inWorker('files', task, (jobs) => jobs.holdOnlyClips(openable)));
  if (areClips) void addClips(studio, async () => all);
  return areClips;
}

/** Takes files that are no model: the textures that the model lacks, or else masks. Gives false if they are neither. */
export function takeFiles(studio: Studio, state: WithBody, all: Source[]): boolean {
  const missing = state.problems.filter(({ code }) => code === 'missing-texture').map(({ subjects }) => subjects[0]);
  const paths = all.map(({ path }) => path);
  const find = (path: string): string | undefined => findSideFile('', path, missing, paths);
  const textures = missing.flatMap((path) => {
    const found = all.find((file) => file.path === (find(path) ?? find(`${stem(path)}.png`)));
    return found ? [{ path, blob: found.blob }] : [];
  });
  const masks = all.filter(({ path }) => /\.(png|json)$/i.test(path) && !baseName(path).startsWith('._'));
  if (textures.length > 0)
    void redress(studio, 'Adding textures', attachmentsOf(state), async () => ({ textures, all }));
  else if (masks.length > 0) void importMasks(studio, async () => masks);
  return textures.length + masks.length > 0;
}

/** A PNG whose name does not say goes into the mask that the painter is on. */
export async function importMasks(studio: Studio, gather: Gather): Promise<void> {
  const imported = await studio.add('Importing masks', async (project, task) => {
    const files = await gather();
    task.signal?.throwIfAborted();
    const document = project.editor.snapshot();
    const scope = project.state.body?.painter.scope;
    const read = await inWorker('files', task, (jobs) =>
      jobs.importMasks(document, files, scope?.garment, scope?.mesh ?? scope?.target),
    );
    project.editor.importMasks(read.masks);
    return read;
  });
  if (imported) announce(studio, `Imported ${counted(imported.count, 'mask')}.`, imported.problems);
}
