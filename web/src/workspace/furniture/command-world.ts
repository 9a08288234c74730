// Worlds on a disk, and the flags that choose a part of one.
import { stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { WorldArea } from '../../generated/furniture-jobs.js';
import { filesAt } from '../../jobs/disk.ts';
import { isRegion, isZip } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';
import { chooseWorld, WORLD_BORDER, type World, withWorlds } from './world.ts';

export interface WorldOptions {
  area?: WorldArea;
  dimension?: string;
}

export function defineWorldOptions(command: Command): Command {
  return command
    .option('--area <x,z,x,z>', 'two corners of the part of a world to read, or x,y,z,x,y,z', parseArea)
    .option('--dimension <folder>', "the folder of a world's dimension, as DIM-1. Without it, the overworld");
}

function parseArea(text: string): WorldArea {
  const numbers = text
    .replace(/[()[\]]/g, ' ')
    .trim()
    .split(/[\s,;]+/)
    .map((part) => Math.floor(Number(part || Number.NaN)));
  if (![4, 6].includes(numbers.length) || !numbers.every((number) => Math.abs(number) <= WORLD_BORDER))
    throw new InvalidArgumentError("Write two corners in the world's coordinates, as -64,0,63,127 for x,z,x,z.");
  const ends = (axis: number): [number, number] => [numbers[axis], numbers[axis + numbers.length / 2]];
  return numbers.length === 4 ? { x: ends(0), z: ends(1) } : { x: ends(0), y: ends(1), z: ends(2) };
}

/** Calls `use` if `path` is a region, a world's folder or its zip. */
export async function withWorldAt<Result>(
  path: string,
  { dimension }: WorldOptions,
  use: (world: World) => Promise<Result>,
): Promise<Result | undefined> {
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  if (!isFolder && !isRegion(path) && !isZip(path)) return undefined;
  return withWorlds(await filesOfWorld(resolve(path)), (worlds) => {
    if (worlds.length > 0) return use(chooseWorld(worlds, dimension));
    if (isZip(path)) return undefined;
    const verb = isFolder ? 'is not a file, and holds' : 'holds';
    throw new Error(`${path} ${verb} no terrain of a Minecraft world, which is in files such as region/r.0.0.mca.`);
  });
}

/** A region, or the folder of regions, has its entities in a folder beside that one. Paths start at the world's. */
async function filesOfWorld(path: string): Promise<Source[]> {
  const folder = isRegion(path) ? dirname(path) : path;
  const isInWorld = /^(region|entities|poi)$/.test(basename(folder));
  const files = await filesAt(path, isRegion);
  if (basename(folder) === 'region') {
    const entities = join(folder, '../entities', relative(folder, path));
    if (await stat(entities).catch(() => undefined)) files.push(...(await filesAt(entities, isRegion)));
  }
  const start = dirname(isInWorld ? dirname(folder) : path);
  return files.map((file) => ({ ...file, path: relative(start, file.path).split(sep).join('/') }));
}
