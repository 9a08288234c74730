// Textures that did not come with their model, and are supplied later.
import type { State } from '../element/editor.ts';
import { inWorker } from '../jobs/client.ts';
import { findSideFile, stem } from '../jobs/paths.ts';
import type { Source } from '../jobs/types.ts';
import { counted } from '../jobs/words.ts';
import type { Command } from './command.ts';
import { pickFiles } from './incoming.ts';
import type { Studio } from './studio.ts';

export const MISSING_TEXTURE = 'missing-texture';

/** Those of `all` that are named as a missing texture is, each under the path that its model asks for. */
export function missingTexturesAmong({ problems }: State, all: Source[]): Source[] {
  const missing = [
    ...new Set(problems.filter(({ code }) => code === MISSING_TEXTURE).map(({ subjects }) => subjects[0])),
  ];
  const paths = all.map(({ path }) => path);
  const find = (path: string): string | undefined => findSideFile('', path, missing, paths);
  return missing.flatMap((path) => {
    const found = all.find((file) => file.path === (find(path) ?? find(`${stem(path)}.png`)));
    return found ? [{ path, blob: found.blob }] : [];
  });
}

export async function addTextures(studio: Studio, textures: Source[]): Promise<void> {
  const { workspace, session, messages } = studio;
  if (workspace.addTextures) return workspace.addTextures(studio, textures);
  const hadHistory = studio.state?.undo !== undefined;
  const isAdded = await session.reread('Adding textures', async (project, task) => {
    const sources = await project.sources();
    return inWorker(project.workspace, task, (jobs) => jobs.withTextures(sources, textures));
  });
  if (isAdded)
    messages.done(`Added ${counted(textures.length, 'texture')}.${hadHistory ? ' Undo starts from here.' : ''}`);
}

/** One file may have any name. Several go by their names. */
export function chooseTexture(path: string): Command {
  return {
    label: 'Choose the file…',
    run: (studio, state) =>
      pickFiles('files', async (gather) => {
        const all = await gather();
        const textures = all.length === 1 ? [{ path, blob: all[0].blob }] : missingTexturesAmong(state, all);
        if (textures.length > 0) await addTextures(studio, textures);
        else studio.messages.fail(`None of those files is called ${path}. Choose it alone to use it anyway.`);
      }),
  };
}
