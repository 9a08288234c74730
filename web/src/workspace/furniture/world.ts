// Finds the regions of a Minecraft world among files, and reads an area of it.
import { maxFileBytes } from '../../generated/files.js';
import * as wasm from '../../generated/furniture-jobs.js';
import { baseName, isRegion, isZip, stem } from '../../jobs/paths.ts';
import type { Report, Source } from '../../jobs/types.ts';
import { runner } from './jobs.ts';
import { REGION_BLOCKS } from './words.ts';

/** A file that is read only when it is needed, and may lie in a zip. */
interface Entry {
  path: string;
  read(): Promise<Uint8Array>;
}

interface Region {
  x: number;
  z: number;
  terrain: Entry;
  entities?: Entry;
}

/** One dimension of a world. */
export interface World {
  /** The folder that holds its `region` and `entities`, or its one file. */
  name: string;
  regions: Region[];
}

/** What the studio needs to offer a world. */
export interface WorldOutline {
  name: string;
  regions: { x: number; z: number; hasEntities: boolean }[];
}

/** A world ends this far from its origin. */
export const WORLD_BORDER = 30_000_000;
const NOTHING = new Uint8Array();
const isOverworld = ({ name }: World): boolean => !/(DIM-?1|nether|the_end)$/i.test(name);

/** Calls `use` with the dimensions among some files and the zips among them, the overworlds first. */
export async function withWorlds<Result>(
  files: Source[],
  use: (worlds: World[]) => Result | Promise<Result>,
): Promise<Result> {
  await runner.start();
  const zips: wasm.Zip[] = [];
  try {
    const entries: Entry[] = [];
    for (const file of files) {
      if (!isZip(file.path)) {
        entries.push({ path: file.path, read: () => bytesOf(file) });
        continue;
      }
      const zip = new wasm.Zip(baseName(file.path), await bytesOf(file));
      zips.push(zip);
      const entryAt = (path: string): Entry => ({ path: `${file.path}/${path}`, read: async () => zip.extract(path) });
      entries.push(...zip.paths().filter(isRegion).map(entryAt));
    }
    return await use(worldsAmong(entries.filter(({ path }) => isRegion(path))));
  } finally {
    for (const zip of zips) zip.free();
  }
}

async function bytesOf({ path, blob }: Source): Promise<Uint8Array> {
  if (blob.size > maxFileBytes()) {
    const advice = isZip(path) ? ' If it holds a world, unpack it and open the folder.' : '';
    throw new Error(`${baseName(path)} is too large: the limit is ${maxFileBytes() >> 20} MB.${advice}`);
  }
  return new Uint8Array(await blob.arrayBuffer());
}

function worldsAmong(entries: Entry[]): World[] {
  const byPath = new Map(entries.map((entry) => [entry.path.toLowerCase(), entry]));
  const worlds = new Map<string, Region[]>();
  for (const terrain of entries.filter(({ path }) => !/(^|\/)(entities|poi)\/[^/]*$/i.test(path))) {
    const folder = terrain.path.replace(/(^|\/)(region\/)?[^/]*$/i, '');
    const name = baseName(terrain.path);
    // One that is misnamed is refused as it is read.
    const [, x = 0, z = 0] = /^r\.(-?\d+)\.(-?\d+)/i.exec(name) ?? [];
    const entities = byPath.get(`${folder && `${folder}/`}entities/${name}`.toLowerCase());
    if (!worlds.has(folder)) worlds.set(folder, []);
    worlds.get(folder)?.push({ x: Number(x), z: Number(z), terrain, entities });
  }
  const named = ([folder, regions]: [string, Region[]]): World => ({
    name: folder || (regions.length === 1 ? baseName(regions[0].terrain.path) : 'World'),
    regions,
  });
  const inOrder = (a: World, b: World): number =>
    Number(isOverworld(b)) - Number(isOverworld(a)) || a.name.localeCompare(b.name);
  return [...worlds].map(named).sort(inOrder);
}

/** The dimension whose folder's name ends in `dimension`. Without one, the only overworld. */
export function chooseWorld(worlds: World[], dimension?: string): World {
  const endsIn = ({ name }: World): boolean =>
    `/${name}`.toLowerCase().endsWith(`/${dimension}`.toLowerCase().replace(/[\\/]+$/, ''));
  const fitting = worlds.filter((world) => (dimension ? endsIn(world) : worlds.length === 1 || isOverworld(world)));
  const chosen = worlds.find(({ name }) => name === dimension) ?? (fitting.length === 1 ? fitting[0] : undefined);
  if (chosen) return chosen;
  throw new Error(`Choose a dimension, by the end of its folder's path: ${worlds.map(({ name }) => name).join(', ')}.`);
}

export function outline({ name, regions }: World): WorldOutline {
  return { name, regions: regions.map(({ x, z, entities }) => ({ x, z, hasEntities: entities !== undefined })) };
}

async function filesOf({ terrain, entities }: Region): Promise<[string, Uint8Array, Uint8Array]> {
  return [baseName(terrain.path), await terrain.read(), (await entities?.read()) ?? NOTHING];
}

/** Some regions from above, each as RGBA. */
export async function drawRegions(
  world: World,
  wanted: { x: number; z: number }[],
  report: Report,
): Promise<Uint8Array[]> {
  const drawn: Uint8Array[] = [];
  for (const { x, z } of wanted) {
    report('Drawing the map', drawn.length / wanted.length);
    const region = world.regions.find((each) => each.x === x && each.z === z);
    drawn.push(region ? wasm.drawRegion(...(await filesOf(region))) : NOTHING);
  }
  return drawn;
}

async function readArea<Result>(
  world: World,
  reader: wasm.WorldReader,
  area: wasm.WorldArea | undefined,
  report: Report,
  finish: () => Result,
): Promise<Result> {
  const reaches = (ends: number[], region: number): boolean =>
    Math.min(...ends) < (region + 1) * REGION_BLOCKS && Math.max(...ends) >= region * REGION_BLOCKS;
  const regions = world.regions.filter(({ x, z }) => !area || (reaches(area.x, x) && reaches(area.z, z)));
  try {
    for (const [done, region] of regions.entries()) {
      report('Reading the world', done / regions.length);
      reader.add(...(await filesOf(region)));
    }
    return finish();
  } finally {
    reader.free();
  }
}

export function summariseWorld(
  world: World,
  area: wasm.WorldArea | undefined,
  report: Report,
): Promise<wasm.BuildSummary> {
  const reader = new wasm.WorldReader(world.name, area, false);
  return readArea(world, reader, area, report, () => reader.summary());
}

/** An area of a world as a schematic, which opens as any other. */
export async function cutOut(world: World, area: wasm.WorldArea | undefined, report: Report): Promise<Source> {
  const reader = new wasm.WorldReader(world.name, area, true);
  const bytes = await readArea(world, reader, area, report, () => reader.takeSchematic());
  const name = isRegion(world.name) || isZip(world.name) ? stem(world.name) : baseName(world.name);
  return { path: `${name}.schem`, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]) };
}
