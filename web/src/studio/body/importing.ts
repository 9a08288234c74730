// What is added to the open project: garments, missing textures and masks.
import type { GarmentFile } from '../../generated/engine.js';
import type { WithBody } from '../../jobs/body-state.ts';
import { wardrobeOf } from '../../jobs/body-state.ts';
import { inWorker } from '../../jobs/client.ts';
import { baseName, findSideFile, modelsAmong, stem } from '../../jobs/paths.ts';
import type { Added, Source } from '../../jobs/types.ts';
import { counted } from '../../jobs/words.ts';
import type { Gather } from '../incoming.ts';
import { announce } from '../messages.ts';
import type { Studio } from '../studio.ts';

/** Reads the model again in another wardrobe, as one undo step. Gives whether it did. */
export async function redress(
  studio: Studio,
  label: string,
  wardrobe: GarmentFile[],
  gather: () => Promise<Added> = async () => ({ all: [] }),
): Promise<boolean> {
  const done = await studio.add(label, async (project, task) => {
    const [added, before] = [await gather(), await project.sources()];
    const dressed = await inWorker('files', task, (jobs, report) =>
      jobs.dressFromFiles(before, wardrobe, added, report),
    );
    project.editor.changeWardrobe(dressed.document);
    project.takeSources(dressed.sources);
    return true;
  });
  return done === true;
}

export async function addGarments(studio: Studio, gather: Gather): Promise<void> {
  const before = studio.state;
  if (!before) return;
  const added = await redress(studio, 'Adding garments', wardrobeOf(before), async () => {
    const all = await gather();
    const garments = modelsAmong(all);
    if (garments.length === 0) throw new Error('A garment comes in a .glb, .gltf, .vrm, .fbx or .obj file.');
    return { garments, all };
  });
  const first = studio.state?.body?.items.find(({ file }) => file === wardrobeOf(before).length);
  if (added && first) studio.act({ type: 'select', node: first.item.node });
}

/** Takes files that are no model: the textures that the model lacks, or else masks. Gives false if they are neither. */
export function takeFiles(studio: Studio, state: WithBody, all: Source[]): boolean {
  const missing = state.problems.filter(({ code }) => code === 'missing-texture').map(({ subjects }) => subjects[0]);
  const paths = all.map(({ path }) => path);
  // The notice does not say which file lacks the texture, so each is given it.
  const folders = ['', ...wardrobeOf(state).map(({ path }) => path.slice(0, -baseName(path).length))];
  const find = (path: string): string | undefined => findSideFile('', path, missing, paths);
  const sideFiles = missing.flatMap((path) => {
    const found = all.find((file) => file.path === (find(path) ?? find(`${stem(path)}.png`)));
    return found ? folders.map((folder) => ({ path: folder + path, blob: found.blob })) : [];
  });
  const masks = all.filter(({ path }) => /\.(png|json)$/i.test(path) && !baseName(path).startsWith('._'));
  if (sideFiles.length > 0)
    void redress(studio, 'Adding textures', wardrobeOf(state), async () => ({ sideFiles, all }));
  else if (masks.length > 0) void importMasks(studio, async () => masks);
  return sideFiles.length + masks.length > 0;
}

/** A PNG whose name does not say goes into the mask that the painter is on. */
export async function importMasks(studio: Studio, gather: Gather): Promise<void> {
  const imported = await studio.add('Importing masks', async (project, task) => {
    const files = await gather();
    task.signal?.throwIfAborted();
    const [document, scope] = [project.editor.snapshot(), project.state.body?.painter.scope];
    const read = await inWorker('files', task, (jobs) =>
      jobs.importMasks(document, files, scope?.garment, scope?.mesh ?? scope?.target),
    );
    project.editor.importMasks(read.masks);
    return read;
  });
  if (imported) announce(studio, `Imported ${counted(imported.count, 'mask')}.`, imported.problems);
}
