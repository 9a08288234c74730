// What becomes of the files that are dropped or picked, and the exports.
import type { Writing } from '../../element/project.ts';
import { inWorker } from '../../jobs/client.ts';
import { baseName, isJson, isModel, isPolicy, modelsAmong, stem } from '../../jobs/paths.ts';
import type { Source, Supplies } from '../../jobs/types.ts';
import type { Choice } from '../choosing.ts';
import { ask } from '../controls/dialog.ts';
import { exportFile } from '../download.ts';
import { announce, leftOut } from '../messages.ts';
import { namesToKeep } from '../namesakes.ts';
import type { Studio } from '../studio.ts';
import { filesName } from '../words.ts';
import type { WithDetail } from './act.ts';

export function isForSettling(all: Source[], openable: Source[]): boolean {
  return openable.every(({ path }) => isModel(path)) && all.some(({ path }) => isModel(path) || isJson(path));
}

/** Beside models, only a file that is named as a policy is one. Asset packs hold other JSON. */
export function suppliesAmong(all: Source[]): Supplies {
  const models = modelsAmong(all);
  const [policy, another] = all.filter(({ path }) => (models.length > 0 ? isPolicy(path) : isJson(path)));
  if (another)
    throw new Error(`Both ${baseName(policy.path)} and ${baseName(another.path)} could be the policy. Drop only one.`);
  if (!policy && models.length === 0)
    throw new Error('None of those is a model (.glb, .gltf, .fbx or .obj) or a policy in JSON.');
  return { models, policy };
}

/** Gives what is to be opened, unless it joins the open settlement. */
export async function settle(studio: Studio, all: Source[]): Promise<Choice | undefined> {
  const supplies = suppliesAmong(all);
  const { models } = supplies;
  const { project } = studio.viewport;
  if (!project && models.length === 0) throw new Error('Open a settlement first, and then load a policy into it.');
  const isInDoubt = project && (!project.recipe || studio.session.unsaved);
  const uses = [
    { label: `Add to ${project?.state.model}`, value: 'add' },
    { label: 'Open', value: 'open', primary: true },
  ];
  const text = 'What is added stands beside the settlement, and can serve as a damage model or a unit.';
  const use = models.length === 0 ? 'add' : isInDoubt ? await ask(`Open ${filesName(models)}?`, text, uses) : 'open';
  if (use === 'add') void supply(studio, () => supplies, all);
  return use === 'open' ? { chosen: models[0], all, supplies } : undefined;
}

export async function supply(studio: Studio, sorted: (all: Source[]) => Supplies, all: Source[]): Promise<void> {
  const added = await studio.add('Reading the files', async (project, task) => {
    const supplies = sorted(all);
    const kept = await namesToKeep(project.state.detail?.files.map(baseName) ?? [], supplies.models);
    if (!kept) return undefined;
    const takenNames = [...kept, project.state.model];
    const { skipped = [] } = await project.grow('takeSupplies', (opened) =>
      inWorker('files', task, (jobs, report) => jobs.supplyFromFiles(opened, { ...supplies, takenNames }, all, report)),
    );
    return { ...supplies, skipped };
  });
  if (!added) return;
  const { models, policy, skipped } = added;
  const loaded = policy && `Loaded ${baseName(policy.path)}. Undo brings back the policy before it.`;
  const summary = [models.length > 0 && `Added ${filesName(models, skipped)}.`, loaded].filter(Boolean).join(' ');
  announce(studio, summary, leftOut(added));
}

export async function exportAs(studio: Studio, { model }: WithDetail, ending: string, job: Writing): Promise<void> {
  const name = `${stem(model).replace(/\.gltf$/i, '')}.${ending}`;
  if (await exportFile(studio, name, job)) studio.messages.done(`Exported ${name}.`);
}
