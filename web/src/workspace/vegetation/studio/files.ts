// What becomes of the files that are dropped or picked.

import { html } from 'lit/html.js';
import type { VegetationState } from '../../../generated/vegetation.js';
import type { Job } from '../../../generated/vegetation-jobs.js';
import type { Task } from '../../../jobs/client.ts';
import {
  baseName,
  isGeoJson,
  isHeightmap,
  isJson,
  isMapTile,
  isModel,
  isPng,
  modelsAmong,
  stem,
} from '../../../jobs/paths.ts';
import type { Source, Sourced } from '../../../jobs/types.ts';
import { measure } from '../../../jobs/words.ts';
import type { WorkspaceId } from '../../../jobs/workspaces.ts';
import { ask, confirmation, showLiveDialog } from '../../../studio/controls/dialog.ts';
import { numberField, picker } from '../../../studio/controls/fields.ts';
import type { Drop, FileChoice, Routed } from '../../../studio/definition.ts';
import { announce, leftOut } from '../../../studio/messages.ts';
import { namesToKeep } from '../../../studio/namesakes.ts';
import type { Studio } from '../../../studio/studio.ts';
import { filesName } from '../../../studio/words.ts';
import type { AddedFiles } from '../jobs.ts';
import { vegetationOf } from '../state.ts';
import type { OwnJobs } from '../worker.ts';
import { act } from './act.ts';
import { askAbout, probe } from './opening.ts';

export async function interceptDrop(studio: Studio, drop: Drop, task: Task): Promise<Routed | undefined> {
  if (!isForPlanting(drop, studio.workspace.id)) return undefined;
  return (await sortFiles(studio, drop.all, task)) ?? 'handled';
}

/** Here a model is a plant, and a PNG may be a heightmap. Any other kind of heightmap comes here from wherever it is dropped. */
function isForPlanting({ all, openable }: Drop, workspace: WorkspaceId): boolean {
  if (workspace !== 'vegetation')
    return openable.length === 0 && all.some(({ path }) => isHeightmap(path) && !isPng(path));
  return (
    openable.every(({ path }) => isModel(path)) &&
    all.some(({ path }) => isModel(path) || isHeightmap(path) || isJson(path) || isGeoJson(path))
  );
}

/** Gives the heightmap to open, if there is one. Anything else joins the open terrain. */
async function sortFiles(studio: Studio, all: Source[], task: Task): Promise<FileChoice | undefined> {
  const state = vegetationOf(studio.state);
  const sorted = [...all].sort((a, b) => a.path.localeCompare(b.path));
  const heightmaps = sorted.filter(({ path }) => isHeightmap(path));
  const biomes = sorted.filter(({ path }) => isJson(path));
  const models = modelsAmong(sorted);
  const clearings = sorted.filter(({ path }) => isGeoJson(path));
  if (models.length > 0 || heightmaps.length === 0) {
    if (!state) throw new Error('Open a terrain first, and then add plants or a biome to it.');
    if (biomes.length > 1)
      throw new Error(
        `Both ${baseName(biomes[0].path)} and ${baseName(biomes[1].path)} could be the biome. Drop only one.`,
      );
    const hasPlants = models.length + biomes.length > 0;
    if (hasPlants) void addPlants(studio, state, { models, biome: biomes[0], clearings }, all);
    else if (clearings.length > 0) void addClearings(studio, clearings);
    leaveOut(
      studio,
      heightmaps.filter(({ path }) => !isPng(path)),
    );
    return undefined;
  }
  const { chosen, tiles } = await chooseAmong(heightmaps, all, task);
  if (!chosen) return undefined;
  const roles = [
    ...(isPng(chosen.path) ? [{ label: 'A density mask', value: addMask }] : []),
    ...(tiles.length === 0 ? [{ label: 'A map for rules', value: addMap }] : []),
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
  if (role !== null) {
    void role?.(studio, chosen);
    return undefined;
  }
  const options = await askAbout(chosen, tiles, all, task);
  const biome = options && (await biomeFor(biomes, heightmaps.length === 1 + tiles.length));
  if (!biome) return undefined;
  const others = all.filter(({ path }) => !isJson(path));
  return { workspace: 'vegetation', chosen, all: [...others, ...biome], wanted: { options: { ...options, tiles } } };
}

/** Neighbouring tiles of one map are joined to the first. Of any other heightmaps, the user picks one. */
async function chooseAmong(files: Source[], all: Source[], task: Task): Promise<{ chosen?: Source; tiles: string[] }> {
  const [first, ...others] = files;
  const tiles = others.map(({ path }) => path);
  let reason = 'One heightmap is open at a time.';
  if (others.length === 0) return { chosen: first, tiles };
  if (files.every(({ path }) => isMapTile(path))) {
    const { error } = await probe(first, tiles, all, {}, task);
    if (!error) return { chosen: first, tiles };
    reason = error;
  }
  const choices = files.map((value) => ({ label: value.path, value }));
  return { chosen: await ask('Which one?', reason, choices, 'list'), tiles: [] };
}

/** A JSON file that comes with a lone heightmap is its biome. A folder of heightmaps holds other JSON, so there the user says. */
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

/** If the user has `chosen` a species for the models to be variants of, or none for new ones, nothing is asked. */
export async function addPlants(
  studio: Studio,
  state: VegetationState,
  { models, biome, clearings = [] }: { models: Source[]; biome?: Source; clearings?: Source[] },
  all: Source[],
  chosen?: { species?: number },
): Promise<void> {
  const selected = state.topic.kind === 'species' ? state.topic.index : undefined;
  const takenNames = await namesToKeep(state.models, models);
  if (!takenNames) return;
  const isNamed = ({ path }: Source): boolean =>
    !takenNames.includes(baseName(path)) &&
    state.species.some(({ species }) => species.models.includes(baseName(path)));
  const what = filesName(models);
  const uses = [
    { label: `Use for ${state.species[selected ?? 0]?.species.name}`, value: { species: selected } },
    { label: 'A new species', value: { species: undefined }, primary: true },
  ];
  const isInDoubt = !chosen && selected !== undefined && !biome && !models.every(isNamed);
  const use = isInDoubt
    ? await ask(`Add ${what}`, 'Each model can be a species of its own, or a variant of the selected one.', uses)
    : (chosen ?? {});
  const names = [biome ? baseName(biome.path) : what, ...clearings.map(({ path }) => baseName(path))].join(', ');
  if (use) await add(studio, { models, takenNames, biome, clearings, ...use }, names, all);
}

export async function addMask(studio: Studio, mask: Source): Promise<void> {
  if (await add(studio, { mask }, `${baseName(mask.path)} as the density mask`))
    act(studio, { type: 'select', topic: { kind: 'mask' } });
}

export async function addClearings(studio: Studio, clearings: Source[]): Promise<void> {
  const names = clearings.map(({ path }) => baseName(path)).join(', ');
  if (await add(studio, { clearings }, `${names} as cleared ground`))
    act(studio, { type: 'select', topic: { kind: 'mask' } });
}

export async function addRivers(studio: Studio, rivers: Source[]): Promise<void> {
  const names = rivers.map(({ path }) => baseName(path)).join(', ');
  if (await add(studio, { rivers }, `${names} as rivers`)) act(studio, { type: 'select', topic: { kind: 'water' } });
}

export async function addMap(studio: Studio, file: Source): Promise<void> {
  const charts = vegetationOf(studio.state)?.charts ?? [];
  const own = stem(file.path);
  let name: string = own;
  const namesake = charts.find(({ key }) => key === own);
  let range: [number, number] = namesake?.range ?? [0, 1];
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
      ${picker({ label: 'Use', help: 'The maps that follow from a replaced one change too', value: name, options: [[own, namesake ? `Replace ${namesake.label}` : `As “${own}”`], ...others], change: set })}
      ${numberField('Black', 'What black stands for', range[0], chart?.unit ?? '', (black) => set(name, [black, range[1]]))}
      ${numberField('White', 'What white stands for', range[1], chart?.unit ?? '', (white) => set(name, [range[0], white]))}
      ${confirmation('Add')}`;
  });
  if (!answer || !(await add(studio, { maps: [{ file, name, range }] }, `${baseName(file.path)} as a map`))) return;
  act(studio, {
    type: 'setOverlay',
    overlay: { kind: 'map', key: vegetationOf(studio.state)?.ground.ownMaps.at(-1)?.name ?? name },
  });
}

async function add(studio: Studio, added: AddedFiles, what: string, all: Source[] = []): Promise<boolean> {
  // The worker fills in the additions, once it knows the paths of the files.
  const job: Job = { type: 'add', additions: {} };
  const done = await studio.add(`Reading ${what}`, (project, task) =>
    project.addFiles<Job, OwnJobs, Sourced>(job, task, (jobs, { parcel, sources }, report) =>
      jobs.addFiles({ parcel, sources }, added, all, report),
    ),
  );
  if (!done) return false;
  const { topic, species = [] } = vegetationOf(studio.state) ?? {};
  const height = added.models?.length && topic?.kind === 'species' ? species[topic.index].height : undefined;
  const sized = height ? ` The species is ${measure(height, 'm')} tall.` : '';
  const name = done.skipped?.length && !added.biome ? filesName(added.models ?? [], done.skipped) : what;
  const summary =
    added.mask || added.biome ? `Loaded ${name}. Undo brings back the one before.` : `Added ${name}.${sized}`;
  announce(studio, summary, leftOut(done));
  return true;
}
