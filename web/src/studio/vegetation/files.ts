// What becomes of the files that are dropped or picked.

import { html } from 'lit/html.js';
import type { VegetationState } from '../../generated/engine.js';
import { inWorker, type Task } from '../../jobs/client.ts';
import { baseName, isHeightmap, isJson, isModel, isPng, modelsAmong, stem } from '../../jobs/paths.ts';
import type { Additions, Source, WorkspaceId } from '../../jobs/types.ts';
import { measure } from '../../jobs/words.ts';
import type { Choice } from '../choosing.ts';
import { ask, confirmation, showLiveDialog } from '../controls/dialog.ts';
import { numberField, picker } from '../controls/fields.ts';
import { announce, leftOut } from '../messages.ts';
import { namesToKeep } from '../namesakes.ts';
import type { Studio } from '../studio.ts';
import { filesName } from '../words.ts';
import { act } from './act.ts';
import { askAbout } from './opening.ts';

/** Here a model is a plant, and a PNG may be a heightmap. Any other kind of heightmap comes here from wherever it is dropped. */
export function isForPlanting(all: Source[], openable: Source[], workspace: WorkspaceId): boolean {
  if (workspace !== 'vegetation')
    return openable.length === 0 && all.some(({ path }) => isHeightmap(path) && !isPng(path));
  return (
    openable.every(({ path }) => isModel(path)) &&
    all.some(({ path }) => isModel(path) || isHeightmap(path) || isJson(path))
  );
}

/** Gives the heightmap to open, if there is one. Anything else joins the open terrain. */
export async function sortFiles(studio: Studio, all: Source[], task: Task): Promise<Choice | undefined> {
  const state = studio.state?.vegetation;
  const sorted = [...all].sort((a, b) => a.path.localeCompare(b.path));
  const [pictures, biomes] = [isHeightmap, isJson].map((is) => sorted.filter(({ path }) => is(path)));
  const models = modelsAmong(sorted);
  if (models.length > 0 || pictures.length === 0) {
    if (!state) throw new Error('Open a terrain first, and then add plants or a biome to it.');
    if (biomes.length > 1)
      throw new Error(
        `Both ${baseName(biomes[0].path)} and ${baseName(biomes[1].path)} could be the biome. Drop only one.`,
      );
    void addPlants(studio, state, models, biomes[0], all);
    leaveOut(
      studio,
      pictures.filter(({ path }) => !isPng(path)),
    );
    return undefined;
  }
  const choices = pictures.map((value) => ({ label: value.path, value }));
  const chosen =
    choices.length === 1 ? pictures[0] : await ask('Which one?', 'One heightmap is open at a time.', choices, 'list');
  if (!chosen) return undefined;
  const roles = [
    ...(isPng(chosen.path) ? [{ label: 'A density mask', value: addMask }] : []),
    { label: 'A map for rules', value: addMap },
    { label: 'A heightmap', value: null, primary: true },
  ];
  const role =
    state && (isPng(chosen.path) || studio.session.unsaved)
      ? await ask(
          `What is ${baseName(chosen.path)}?`,
          'A heightmap opens as a new terrain. A mask or a map joins this one.',
          roles,
        )
      : null;
  void role?.(studio, chosen);
  const opening = role === null ? await askAbout(chosen, all, task) : undefined;
  const planted = opening && (await biomeFor(biomes, pictures.length === 1));
  return planted && { chosen, all: [...all.filter(({ path }) => !isJson(path)), ...planted], opening };
}

/** One that comes with a lone heightmap is its biome. A folder of them holds other JSON, so there the user says. */
async function biomeFor(files: Source[], isLone: boolean): Promise<Source[] | undefined> {
  if (files.length === 0 || (files.length === 1 && isLone)) return files;
  const choices = [
    { label: 'The temperate preset', value: [] },
    ...files.map((file) => ({ label: file.path, value: [file] })),
  ];
  return ask<Source[]>('Which biome?', 'JSON files came with the heightmap.', choices, 'list');
}

function leaveOut({ messages }: Studio, files: Source[]): void {
  if (files.length > 0)
    messages.warn(
      `${files.map(({ path }) => baseName(path)).join(', ')} came with models, and was left out. Drop it on its own.`,
    );
}

/** With `species`, the models become variants of that one and nothing is asked. */
export async function addPlants(
  studio: Studio,
  state: VegetationState,
  models: Source[],
  biome: Source | undefined,
  all: Source[],
  species?: number,
): Promise<void> {
  const selected = state.topic.kind === 'species' ? state.topic.place : undefined;
  const takenNames = await namesToKeep(state.models, models);
  if (!takenNames) return;
  const isNamed = ({ path }: Source): boolean =>
    !takenNames.includes(baseName(path)) &&
    state.species.some(({ species }) => species.models.includes(baseName(path)));
  const what = filesName(models);
  const uses = [
    { label: 'A new species', value: { species: undefined } },
    { label: `For ${state.species[selected ?? 0]?.species.name}`, value: { species: selected }, primary: true },
  ];
  const isInDoubt = species === undefined && selected !== undefined && !biome && !models.every(isNamed);
  const use = isInDoubt
    ? await ask(`Add ${what}`, 'Each model can be a species of its own, or a variant of the selected one.', uses)
    : { species };
  if (use) await add(studio, { models, takenNames, biome, ...use }, biome ? baseName(biome.path) : what, all);
}

export async function addMask(studio: Studio, mask: Source): Promise<void> {
  if (await add(studio, { mask }, `${baseName(mask.path)} as the density mask`))
    act(studio, { type: 'select', topic: { kind: 'mask' } });
}

export async function addMap(studio: Studio, file: Source): Promise<void> {
  const charts = studio.state?.vegetation?.charts ?? [];
  const own = stem(file.path);
  let name: string = own;
  let range: [number, number] = [0, 1];
  const answer = await showLiveDialog(`Add ${baseName(file.path)} as a map`, (again) => {
    const chart = charts.find(({ key }) => key === name);
    const set = (to: string, ends = charts.find(({ key }) => key === to)?.range ?? [0, 1]): void => {
      name = to;
      range = ends as [number, number];
      again();
    };
    const others = charts
      .filter(({ key }) => key !== own)
      .map(({ key, label }): [string, string] => [key, `Replace ${label}`]);
    return html`<p>It is stretched over the terrain, with north at the top. Any species can have a rule on it.</p>
      ${picker({ label: 'Use', help: 'The maps that follow from a replaced one change too', value: name, options: [[own, `As “${own}”`], ...others], change: set })}
      ${numberField('Black', 'What black stands for', range[0], chart?.unit ?? '', (black) => set(name, [black, range[1]]))}
      ${numberField('White', 'What white stands for', range[1], chart?.unit ?? '', (white) => set(name, [range[0], white]))}
      ${confirmation('Add')}`;
  });
  if (!answer || !(await add(studio, { maps: [{ file, name, range }] }, `${baseName(file.path)} as a map`))) return;
  act(studio, {
    type: 'setOverlay',
    overlay: { kind: 'map', key: studio.state?.vegetation?.ground.ownMaps.at(-1)?.name ?? name },
  });
}

async function add(studio: Studio, added: Additions, what: string, all: Source[] = []): Promise<boolean> {
  const done = await studio.add(`Reading ${what}`, (project, task) =>
    project.grow('takeAdditions', (opened) => inWorker('files', task, (jobs) => jobs.addFromFiles(opened, added, all))),
  );
  if (!done) return false;
  const { topic, species = [] } = studio.state?.vegetation ?? {};
  const height = added.models?.length && topic?.kind === 'species' ? species[topic.place].height : undefined;
  const sized = height ? ` The species is ${measure(height, 'm')} tall.` : '';
  const name = done.skipped?.length && !added.biome ? filesName(added.models ?? [], done.skipped) : what;
  const summary =
    added.mask || added.biome ? `Loaded ${name}. Undo brings back the one before.` : `Added ${name}.${sized}`;
  announce(studio, summary, leftOut(done));
  return true;
}
