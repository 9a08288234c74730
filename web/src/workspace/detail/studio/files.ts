// What becomes of the files that are dropped or picked.
import type { DetailJob } from '../../../generated/detail-jobs.js';
import { baseName, isJson, isModel, isPolicy, modelsAmong } from '../../../jobs/paths.ts';
import type { Source, Sourced } from '../../../jobs/types.ts';
import { ask } from '../../../studio/controls/dialog.ts';
import type { Drop, Routed } from '../../../studio/definition.ts';
import { announce, leftOut } from '../../../studio/messages.ts';
import { namesToKeep } from '../../../studio/namesakes.ts';
import type { Studio } from '../../../studio/studio.ts';
import { filesName } from '../../../studio/words.ts';
import type { SceneFiles } from '../jobs.ts';
import type { WithDetail } from '../state.ts';
import type { OwnJobs } from '../worker.ts';

/** Beside models, only a file that is named as a policy is one. Asset packs hold other JSON. */
function sceneFilesAmong(all: Source[]): SceneFiles {
  const models = modelsAmong(all);
  const [policy, another] = all.filter(({ path }) => (models.length > 0 ? isPolicy(path) : isJson(path)));
  if (another)
    throw new Error(`Both ${baseName(policy.path)} and ${baseName(another.path)} could be the policy. Drop only one.`);
  if (!policy && models.length === 0)
    throw new Error('None of those is a model (.glb, .gltf, .fbx or .obj) or a policy in JSON.');
  return { models, policy };
}

/** While Detail is open, dropped models open as one scene or join the open one, and a policy is loaded. */
export async function interceptDrop(studio: Studio, { all, openable }: Drop): Promise<Routed | undefined> {
  const isForScene =
    openable.every(({ path }) => isModel(path)) && all.some(({ path }) => isModel(path) || isJson(path));
  if (studio.workspace.id !== 'detail' || !isForScene) return undefined;
  const files = sceneFilesAmong(all);
  const { models } = files;
  const { project } = studio.viewport;
  if (!project && models.length === 0) throw new Error('Open a scene first, and then load a policy into it.');
  const isInDoubt = project && (!project.recipe || studio.session.unsaved);
  const uses = [
    { label: `Add to ${project?.state.model}`, value: 'add' },
    { label: 'Open as a new scene', value: 'open', primary: true },
  ];
  const text = `Opening replaces ${project?.state.model}. Adding keeps it, and puts the new models beside it.`;
  const use =
    models.length === 0 ? 'add' : isInDoubt ? await ask(`Open or add ${filesName(models)}?`, text, uses) : 'open';
  if (use === 'add') void addFiles(studio, all);
  if (use !== 'open') return 'handled';
  return { workspace: 'detail', chosen: models[0], all, wanted: { options: files }, label: filesName(models) };
}

export async function addFiles(studio: Studio, all: Source[]): Promise<void> {
  const added = await studio.add('Reading the files', async (project, task) => {
    const files = sceneFilesAmong(all);
    const kept = await namesToKeep((project.state as WithDetail).detail.files.map(baseName), files.models);
    if (!kept) return undefined;
    const takenNames = [...kept, project.state.model];
    // The worker gives the files their paths.
    const job: DetailJob = { type: 'addFiles', models: [] };
    const { skipped = [] } = await project.addFiles<DetailJob, OwnJobs, Sourced>(
      job,
      task,
      (jobs, { parcel, sources }, report) => jobs.addFiles(parcel, sources, { ...files, takenNames }, all, report),
    );
    return { ...files, skipped };
  });
  if (!added) return;
  const { models, policy, skipped } = added;
  const loaded = policy && `Loaded ${baseName(policy.path)}. Undo brings back the policy before it.`;
  const summary = [models.length > 0 && `Added ${filesName(models, skipped)}.`, loaded].filter(Boolean).join(' ');
  announce(studio, summary, leftOut(added));
}
