import type { Command } from 'commander';
import { collect } from '../../cli/choices.ts';
import { type CommandDefinition, type Inspection, modelInspection } from '../../cli/definition.ts';
import { type Point, parseArea, parseMetres, parsePoint } from '../../cli/numbers.ts';
import { type OutputOptions, print } from '../../cli/output.ts';
import { checkOutputs, writeOutputs } from '../../cli/outputs.ts';
import { progress } from '../../cli/progress.ts';
import type { Problem } from '../../generated/files.js';
import {
  type CameraView,
  type CellSummary,
  type GenerationReport,
  type LevelReport,
  summarise,
  type ViewReport,
} from '../../generated/rooms-jobs.js';
import { onDisk } from '../../jobs/disk.ts';
import { gather } from '../../jobs/gather.ts';
import { open, openRead, type ReadFile } from '../../jobs/opening.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { isPlugin } from '../../jobs/paths.ts';
import type { Sourced } from '../../jobs/types.ts';
import { counted } from '../../jobs/words.ts';
import { describeCost } from './gain.ts';
import { generate } from './generate.ts';
import { buildLevel, runner } from './jobs.ts';
import { findCell, withPlugin } from './plugins.ts';

const NOTHING_TO_CHECK: Problem = {
  code: 'no-rooms',
  severity: 'error',
  subjects: [],
  message:
    'Nothing was checked, since no cell has a room or a portal. Those of a master count only if it lies beside the plugin.',
};

interface Options extends OutputOptions {
  eye?: Point;
  target?: Point;
  mbc: boolean;
  cell?: string;
  sidecar?: string;
  generate?: boolean;
  output?: string;
  smallestOpening?: number;
  smallestRoom?: number;
  walkerHeight?: number;
  door?: string[];
  keepWhole?: string[];
  lock?: string[];
}

/** The flags that mean nothing without `--generate`. */
const GENERATING = ['smallestOpening', 'smallestRoom', 'walkerHeight', 'door', 'keepWhole', 'lock'] as const;

interface Result extends LevelReport {
  view?: ViewReport;
  cells?: CellSummary[];
}

export const command: CommandDefinition = { runner, define, inspect };

function define(program: Command): Command {
  return program
    .command('rooms')
    .description("generate a level's rooms and portals, list their problems, and say what a camera would draw")
    .argument(
      '<file>',
      'a .glb, .gltf, .fbx, .obj, .esp, .esm, .esl or .cullery file. Masters are read from beside a plugin',
    )
    .option('--eye <x,y,z>', 'where the camera is, in metres with Y up', parsePoint)
    .option('--target <x,y,z>', 'what it looks at. The view is 60° high at 16:9', parsePoint)
    .option('--no-mbc', 'switch room culling off, and draw all that is in the frustum')
    .option('--cell <id>', 'of a plugin: only the cell of this editor id, name or form id')
    .option('--sidecar <file>', 'also bake the level into this .culling file, for the run-time library')
    .option('--generate', 'generate rooms and portals from the geometry, and check the result')
    .option('-o, --output <file>', 'write the level as a .glb for an engine, and check that file')
    .option(
      '--smallest-opening <metres>',
      'a narrower hole is a crack, and gets no portal (default: 0.02)',
      parseMetres,
    )
    .option(
      '--smallest-room <area>',
      'a space with fewer square metres of floor joins the next (default: 4)',
      parseArea,
    )
    .option('--walker-height <metres>', "the player's height (default: 1.8, fitted to the level)", parseMetres)
    .option('--door <name>', 'an object that is a door, besides those that are found; may be repeated', collect(String))
    .option('--keep-whole <name>', 'a mesh not to split along the rooms; may be repeated', collect(String))
    .option('--lock <name>', 'a room to keep; may be repeated', collect(String))
    .action(checkRooms);
}

async function inspect(file: ReadFile): Promise<Inspection> {
  const { parcel } = await openRead(runner, file, undefined, progress);
  return modelInspection(await runner.use(parcel, summarise));
}

async function checkRooms(file: string, options: Options): Promise<void> {
  const { eye, target, mbc, cell, sidecar, output } = options;
  if (!eye !== !target) throw new Error('A view needs both --eye and --target.');
  if (eye?.every((part, axis) => part === target?.[axis])) throw new Error('--eye and --target are the same point.');
  if (cell !== undefined && !isPlugin(file)) throw new Error(`${file} is not a plugin, so it has no cells.`);
  if (sidecar !== undefined && isPlugin(file)) throw new Error(`${file} is a plugin, and a sidecar needs a model.`);
  if (sidecar !== undefined && !/\.culling$/i.test(sidecar)) throw new Error(`${sidecar} must end in .culling.`);
  checkGenerating(file, options);
  await checkOutputs([sidecar, output], [file]);
  const camera = eye && target && { eye, target, mbc };
  await runner.start();
  const generation = output === undefined ? undefined : await exportInto(output, file, options);
  const parcel = isPlugin(file) ? undefined : (await openLevel(output ?? file)).parcel;
  const { view, ...result } = parcel ? await analyse(parcel, camera) : await analysePlugin(file, cell, camera);
  if (parcel && sidecar !== undefined) {
    await writeOutputs([[sidecar, (await runner.export(parcel, { type: 'sidecar' }, progress)).blob]]);
  }

  const counts = [counted(result.rooms, 'room'), counted(result.portals, 'portal'), counted(result.objects, 'object')];
  const lines = [`${counts.join(', ')}${result.cells ? ` in ${counted(result.cells.length, 'cell')}` : ''}.`];
  if (generation) {
    lines.push(...describeGeneration(generation));
    const { noGain: message } = generation;
    if (message) result.problems.push({ code: 'no-gain', severity: 'warning', subjects: [], message });
  }
  if (view) {
    lines.push(
      `Camera in      ${view.room ?? 'no room'}`,
      `Rooms drawn    ${view.visibleRooms.join(', ') || 'none'}`,
      `Objects drawn  ${view.drawn.join(', ') || 'none'}`,
      `FrustOps       ${view.frustOps}`,
    );
  }
  for (const path of [output, sidecar]) if (path !== undefined) lines.push(`Wrote ${path}.`);
  if (result.problems.length === 0) lines.push('No problems.');
  print({ ...result, generation, view: view && { ...view, room: view.room ?? null } }, lines, options);
}

function checkGenerating(file: string, options: Options): void {
  const flag = GENERATING.find((key) => options[key] !== undefined)?.replace(/[A-Z]/, (letter) => `-${letter}`);
  if (!options.generate && flag) throw new Error(`--${flag.toLowerCase()} needs --generate.`);
  if (options.generate && isPlugin(file)) {
    throw new Error(`${file} is a plugin, and holds no meshes to generate rooms from.`);
  }
  if (options.generate && options.output === undefined) throw new Error('--generate needs -o, and the .glb to write.');
  if (options.output === undefined) return;
  if (isPlugin(file)) throw new Error(`${file} is a plugin, and holds no meshes to write.`);
  if (!/\.glb$/i.test(options.output)) throw new Error(`${options.output} must end in .glb.`);
}

async function exportInto(output: string, file: string, options: Options): Promise<GenerationReport | undefined> {
  if (!options.generate) {
    const { parcel, sources } = await openLevel(file);
    await writeOutputs([[output, (await runner.export(parcel, { type: 'level' }, progress, sources)).blob]]);
    return undefined;
  }
  const { smallestOpening, smallestRoom, walkerHeight, door: doors, keepWhole, lock } = options;
  const wanted = { smallestOpening, smallestRoom, walkerHeight, doors, keepWhole, lock };
  const { generation, glb } = await generate(await openLevel(file), wanted, progress);
  await writeOutputs([[output, glb]]);
  return generation;
}

function describeGeneration({ rooms, doors, split, before, after, worst }: GenerationReport): string[] {
  if (rooms === 0) return [];
  const point = (parts: Point): string => parts.map((part) => part.toFixed(2)).join(',');
  return [
    `Generated      ${counted(rooms, 'room')}, with ${counted(doors.length, 'door')}`,
    `Split          ${split.join(', ') || 'no mesh'}`,
    `Mean before    ${describeCost(before)}`,
    `Mean after     ${describeCost(after)}`,
    `Worst after    ${describeCost(worst.cost)}, at --eye=${point(worst.eye)} --target=${point(worst.target)}`,
  ];
}

async function openLevel(file: string): Promise<Sourced> {
  const opened = await open(runner, onDisk(file), {}, progress);
  if (!('parcel' in opened)) throw new Error('That needs a level, which the Rooms workspace opens.');
  return opened;
}

async function analyse(parcel: Parcel, camera: CameraView | undefined): Promise<Result> {
  const level = await buildLevel(parcel);
  const result = { ...level.report(), view: camera && level.view(camera) };
  level.free();
  return result;
}

/** Without a cell named, the counts are of all of them, and the problems of those that have rooms or portals. */
async function analysePlugin(
  file: string,
  wanted: string | undefined,
  camera: CameraView | undefined,
): Promise<Result> {
  const { cells, checked } = withPlugin(await gather(onDisk(file)), (plugin) => {
    const all = plugin.cells();
    const cells = wanted === undefined ? all : [all[findCell(file, all, wanted)]];
    const toCheck = cells.length === 1 ? cells : cells.filter(({ rooms, portals }) => rooms + portals > 0);
    if (camera && toCheck.length !== 1) {
      throw new Error(`${file} has ${counted(cells.length, 'cell')}. Name the one to view with --cell.`);
    }
    const checked = toCheck.map((cell) => ({
      cell: cell.editorId ?? cell.formId,
      sources: plugin.extract(all.indexOf(cell)),
    }));
    return { cells, checked };
  });

  const problems: (Problem & { cell?: string })[] = checked.length > 0 ? [] : [NOTHING_TO_CHECK];
  let view: ViewReport | undefined;
  for (const { cell, sources } of checked) {
    const { parcel } = runner.open(sources, undefined, () => {});
    const result = await analyse(parcel, camera);
    const prefix = checked.length > 1 ? `${cell}: ` : '';
    for (const problem of result.problems) problems.push({ ...problem, cell, message: prefix + problem.message });
    view ??= result.view;
  }
  const sum = (key: 'rooms' | 'portals' | 'objects'): number => cells.reduce((total, cell) => total + cell[key], 0);
  return { rooms: sum('rooms'), portals: sum('portals'), objects: sum('objects'), problems, view, cells };
}
