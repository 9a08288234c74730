import type { Command } from 'commander';
import type { CommandDefinition, Inspection } from '../../cli/definition.ts';
import { type Point, parsePercent, parsePoint } from '../../cli/numbers.ts';
import { type OutputOptions, print } from '../../cli/output.ts';
import { progress } from '../../cli/progress.ts';
import { type BuildReport, Simulation, summarise } from '../../generated/furniture-jobs.js';
import { filesAt, onDisk } from '../../jobs/disk.ts';
import { open, openRead, type ReadFile } from '../../jobs/opening.ts';
import type { Parcel } from '../../jobs/parcel.ts';
import { isNexoFile } from '../../jobs/paths.ts';
import { count, counted } from '../../jobs/words.ts';
import { addFiles, runner } from './jobs.ts';
import { describeCoverage } from './why.ts';

interface Options extends OutputOptions {
  placements?: string;
  items?: string[];
  config?: string;
  eye?: Point;
  world?: string;
  check?: boolean;
  leastInSight: number;
}

export const command: CommandDefinition = { define, inspect };

function define(program: Command): Command {
  return program
    .command('furniture')
    .description('say which furniture Nexo hides from a player, and why')
    .argument('<build>', 'a .schem, .schematic, .litematic, .nbt or .cullery file')
    .option(
      '--placements <file>',
      'a CSV of id, item, x, y, z, yaw and world. Without it, the pieces saved in the build',
    )
    .option('--items <file...>', "Nexo's item files, or its whole folder")
    .option('--config <file>', "Nexo's mechanics.yml")
    .option('--eye <x,y,z>', "the player's eye, in blocks from the build's lowest corner", parsePoint)
    .option('--world <name>', "the player's world. Without it, the build's own")
    .option('--check', 'also look from every standing place for pieces that are hidden while in sight')
    .option(
      '--least-in-sight <percent>',
      'how much of a piece must be in sight for --check to report it',
      parsePercent,
      10,
    )
    .action(runFurniture);
}

async function inspect(file: ReadFile): Promise<Inspection> {
  const { parcel } = await openRead(runner, file, undefined, progress);
  const summary = await runner.use(parcel, summarise);
  const { size, blocks, pieces } = summary;
  const result = { kind: 'build', ...summary };
  return { result, lines: [`Size    ${size.join(' × ')}`, `Blocks  ${count(blocks)}`, `Pieces  ${count(pieces)}`] };
}

async function readBuild(path: string, { placements, items = [], config }: Options): Promise<Parcel> {
  const opened = await open(runner, onDisk(path), {}, progress);
  if (!('parcel' in opened)) throw new Error(`${opened.sources.model.path} is not a build.`);
  const found = await Promise.all([...items, ...(config ? [config] : [])].map((path) => filesAt(path, isNexoFile)));
  // A file that a flag names is YAML, whatever it is called.
  const nexo = found.flat().map((file) => (isNexoFile(file.path) ? file : { ...file, path: `${file.path}.yml` }));
  const table = placements === undefined ? undefined : { path: placements, blob: await onDisk(placements).read() };
  return (await addFiles(opened, { nexo, placements: table }, progress)).parcel;
}

/** The verdicts of one tick, with the mis-culls if a check is asked for. */
async function simulate(
  parcel: Parcel,
  { eye = [0, 0, 0], world = '', check, leastInSight }: Options,
): Promise<BuildReport> {
  const simulation = await runner.use(parcel, (document) => new Simulation(document, ...eye, world));
  try {
    simulation.tick();
    if (!check) return simulation.report();
    const result = await runner.run(parcel, { type: 'check', world, settings: { leastInSight } }, progress);
    return await runner.use(result, (message) => simulation.reportWithCheck(message));
  } finally {
    simulation.free();
  }
}

async function runFurniture(build: string, options: Options): Promise<void> {
  const { placements, eye, check } = options;
  if (!eye && !check) throw new Error('Give --eye for the verdicts, or --check for the mis-culls.');
  const { furniture: pieces, checked, problems } = await simulate(await readBuild(build, options), options);
  const report = { furniture: eye ? pieces : [], checked, problems };

  const widest = (key: 'id' | 'item'): number =>
    report.furniture.reduce((width, row) => Math.max(width, row[key].length), 0);
  const idWidth = widest('id');
  const itemWidth = widest('item');
  const rows = report.furniture.map(
    ({ id, item, shown, reason }) =>
      `${id.padEnd(idWidth)}  ${item.padEnd(itemWidth)}  ${shown ? 'shown ' : 'hidden'}  ${reason}`,
  );
  const hidden = report.furniture.filter(({ shown }) => !shown).length;
  const total = eye
    ? `${count(hidden)} of ${counted(rows.length, 'piece')} hidden.`
    : `${counted(pieces.length, 'piece')}.`;
  const hint = pieces.length === 0 && !placements ? [`${build} holds no furniture. Give --placements.`] : [];
  const has = (wanted: string): boolean => problems.some(({ code }) => code === wanted);
  const verdict = has('mis-cull') ? [] : ['No piece is hidden while in sight.'];
  const coverage = checked && !has('nothing-checked') ? [describeCoverage(checked), ...verdict] : [];
  print(report, [...rows, total, ...hint, ...coverage], options);
}
