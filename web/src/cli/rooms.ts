import type { Command } from 'commander';
import { Level, type LevelReport, type Shot, type ViewReport } from '../generated/engine.js';
import { openModel } from '../generated/files.js';
import { onDisk } from '../jobs/disk.ts';
import { gather } from '../jobs/gather.ts';
import { type CellSummary, findCell, withPlugin } from '../jobs/levels.ts';
import { isPlugin } from '../jobs/paths.ts';
import { startEngine, startFiles } from '../jobs/start.ts';
import { counted } from '../jobs/words.ts';
import { openFile } from './disk.ts';
import { type Point, parsePoint } from './numbers.ts';
import { type OutputOptions, print } from './output.ts';

interface Options extends OutputOptions {
  eye?: Point;
  target?: Point;
  mbc: boolean;
  cell?: string;
}

interface Result extends LevelReport {
  view?: ViewReport;
  cells?: CellSummary[];
}

export function defineRooms(program: Command): Command {
  return program
    .command('rooms')
    .description("list the faults in a level's rooms and portals, and what a camera would draw")
    .argument(
      '<file>',
      'a .glb, .gltf, .fbx, .obj, .esp, .esm, .esl or .cullery file. Masters are read from beside a plugin',
    )
    .option('--eye <x,y,z>', 'where the camera is, in metres with Y up', parsePoint)
    .option('--target <x,y,z>', 'what it looks at. The view is 60° high at 16:9', parsePoint)
    .option('--no-mbc', 'switch room culling off, and draw all that is in the frustum')
    .option('--cell <id>', 'of a plugin: only the cell of this editor id, name or form id')
    .action(rooms);
}

async function rooms(file: string, options: Options): Promise<void> {
  const { eye, target, mbc, cell } = options;
  if (!eye !== !target) throw new Error('A view needs both --eye and --target.');
  if (eye?.every((part, axis) => part === target?.[axis])) throw new Error('--eye and --target are the same point.');
  if (cell !== undefined && !isPlugin(file)) throw new Error(`${file} is not a plugin, so it has no cells.`);
  const shot = eye && target && { eye, target, mbc };
  await startEngine();
  const { view, ...result } = isPlugin(file)
    ? await surveyPlugin(file, cell, shot)
    : survey((await openFile(file, { purpose: 'rooms' })).document, shot);

  const counts = [counted(result.rooms, 'room'), counted(result.portals, 'portal'), counted(result.objects, 'object')];
  const lines = [`${counts.join(', ')}${result.cells ? ` in ${counted(result.cells.length, 'cell')}` : ''}.`];
  if (view) {
    lines.push(
      `Camera in      ${view.room ?? 'no room'}`,
      `Rooms drawn    ${view.visibleRooms.join(', ') || 'none'}`,
      `Objects drawn  ${view.drawn.join(', ') || 'none'}`,
      `FrustOps       ${view.frustOps}`,
    );
  }
  if (result.problems.length === 0) lines.push('No problems.');
  print({ ...result, view: view && { ...view, room: view.room ?? null } }, lines, options);
}

function survey(document: Uint8Array, shot: Shot | undefined): Result {
  const level = new Level(document);
  const result = { ...level.report(), view: shot && level.view(shot) };
  level.free();
  return result;
}

/** Without a cell named, the counts are of all of them, and the problems of those that have rooms or portals. */
async function surveyPlugin(file: string, wanted: string | undefined, shot: Shot | undefined): Promise<Result> {
  await startFiles();
  return withPlugin(await gather(onDisk(file)), (plugin) => {
    const all = plugin.cells();
    const cells = wanted === undefined ? all : [all[findCell(file, all, wanted)]];
    const roomed = cells.length === 1 ? cells : cells.filter(({ rooms, portals }) => rooms + portals > 0);
    if (shot && roomed.length !== 1)
      throw new Error(`${file} has ${counted(cells.length, 'cell')}. Name the one to view with --cell.`);
    const results = roomed.map((cell) =>
      survey(
        openModel(plugin.extract(all.indexOf(cell)), 'rooms', () => {}),
        shot,
      ),
    );
    const problems = results.flatMap(({ problems }, place) => {
      const cell = roomed[place].editorId ?? roomed[place].formId;
      return problems.map((each) => ({
        ...each,
        cell,
        message: roomed.length > 1 ? `${cell}: ${each.message}` : each.message,
      }));
    });
    const nothingToCheck = { code: 'no-rooms', severity: 'error' as const, subjects: [], message: NOTHING_TO_CHECK };
    const sum = (key: 'rooms' | 'portals' | 'objects'): number => cells.reduce((total, cell) => total + cell[key], 0);
    return {
      rooms: sum('rooms'),
      portals: sum('portals'),
      objects: sum('objects'),
      problems: roomed.length > 0 ? problems : [nothingToCheck],
      view: results[0]?.view,
      cells,
    };
  });
}

const NOTHING_TO_CHECK =
  'Nothing was checked, since no cell has a room or a portal. Those of a master count only if it lies beside the plugin.';
