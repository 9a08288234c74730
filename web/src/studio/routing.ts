// Which workspace the files that came are for, and which of them is opened.
import type { Task } from '../jobs/client.ts';
import { baseName, isOpenable } from '../jobs/paths.ts';
import type { Source } from '../jobs/types.ts';
import { DEFAULT_WORKSPACE } from '../jobs/workspaces.ts';
import { ask } from './controls/dialog.ts';
import type { Drop, FileChoice, Routed } from './definition.ts';
import type { Studio } from './studio.ts';
import { missingTexturesAmong } from './textures.ts';

export async function route(studio: Studio, all: Source[], task: Task): Promise<Routed> {
  const { workspace, workspaces, state } = studio;
  let openable = all.filter(({ path }) => isOpenable(path)).sort((a, b) => a.path.localeCompare(b.path));
  const textures = openable.length === 0 && state ? missingTexturesAmong(state, all) : [];
  if (textures.length > 0) return { textures };
  for (const each of workspaces) openable = (await each.filterOpenable?.(studio, { all, openable }, task)) ?? openable;

  for (const each of workspaces) {
    const routed = await each.interceptDrop?.(studio, { all, openable }, task);
    if (routed) return routed;
  }
  if (openable.length === 0) {
    const claimant = workspaces.find((each) => each !== workspace && each.wantsLooseFiles?.(all));
    if (claimant) return { enter: claimant.id };
  }
  if (openable.length === 0 && state && workspace.takeFiles?.(studio, state, all)) return 'handled';

  const chosen = await choose({ all, openable });
  if (!chosen) return 'handled';
  for (const each of workspaces) {
    const routed = await each.claimFile?.(studio, chosen, all, task);
    if (routed) return routed;
  }
  return asModel(chosen, all);
}

/** Whoever drops a level on the page that they came to first means to see its rooms. */
function asModel(chosen: Source, all: Source[]): FileChoice {
  return { workspace: DEFAULT_WORKSPACE, chosen, all, wanted: { detectsLevels: true } };
}

/** The only file that can be opened, or the one that the user picks. */
async function choose({ all, openable }: Drop): Promise<Source | undefined> {
  if (openable.length === 0) {
    const what = all.length === 1 ? `${baseName(all[0].path)} is not` : `None of those ${all.length} files is`;
    throw new Error(
      `${what} a kind of file that Cullery opens. Use a .glb, .gltf, .vrm, .fbx, .obj, .esp, .esm, .esl, .schem, .schematic, .litematic, .nbt, .mca or .cullery file, or a heightmap in Vegetation.`,
    );
  }
  if (openable.length === 1) return openable[0];
  const choices = openable.map((value) => ({ label: value.path, value }));
  return ask('Which one?', 'One model is open at a time.', choices, 'list');
}
