// Which dropped files are for this workspace.
import type { Project } from '../../../element/project.ts';
import { isBuild, isYaml } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import type { Drop, Routed } from '../../../studio/definition.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithFurniture } from '../state.ts';
import type { DropOptions } from '../worker.ts';

export const hasYaml = (files: Source[]): boolean => files.some(({ path }) => isYaml(path));

/** Among Nexo's files, and in this workspace, a zip is a pack and not a project. */
export function filterOpenable({ workspace }: Studio, { all, openable }: Drop): Source[] {
  const takesPacks = workspace.id === 'furniture' || hasYaml(all);
  return takesPacks ? openable.filter(({ path }) => !/\.zip$/i.test(path)) : openable;
}

/** A new build keeps the items of the one that is open. */
export async function claimFile({ session }: Studio, chosen: Source, all: Source[]): Promise<Routed | undefined> {
  if (!isBuild(chosen.path)) return undefined;
  const previous = session.projectOf('furniture');
  const options: DropOptions = { bundles: previous && (await bundlesOf(previous)) };
  return { workspace: 'furniture', chosen, all, wanted: { options } };
}

/** The side files of a build that hold Nexo's files, in their order. */
async function bundlesOf(project: Project): Promise<Source[]> {
  const { bundles } = (project.state as WithFurniture).furniture;
  const { sideFiles } = await project.sources();
  return sideFiles.filter(({ path }) => bundles.includes(path));
}
