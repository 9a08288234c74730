import { resolve, sep } from 'node:path';
import type { Command } from 'commander';
import type { CommandDefinition, Inspection } from '../../cli/definition.ts';
import { type Point, parsePercent, parsePoint } from '../../cli/numbers.ts';
import { type OutputOptions, print } from '../../cli/output.ts';
import { checkOutputs, writeOutputs } from '../../cli/outputs.ts';
import { progress } from '../../cli/progress.ts';
import {
  type BuildReport,
  type BuildSummary,
  type Job,
  Simulation,
  summarise,
} from '../../generated/furniture-jobs.js';
import { filesAt, onDisk } from '../../jobs/disk.ts';
import { open, openRead, type ReadFile } from '../../jobs/opening.ts';
import { amongFiles } from '../../jobs/origins.ts';
import { isNexoFile, isYaml } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';
import { count, counted } from '../../jobs/words.ts';
import { defineWorldOptions, type WorldOptions, withWorldAt } from './command-world.ts';
import { addFiles, type Build, runner } from './jobs.ts';
import { describeCoverage } from './why.ts';
import { describeEffect } from './words.ts';
import { cutOut, summariseWorld } from './world.ts';

interface Options extends OutputOptions, WorldOptions {
  fix?: string;
  placements?: string;
  items?: string[];
  config?: string;
  eye?: Point;
  world?: string;
  check?: boolean;
  leastInSight: number;
}

export const command: CommandDefinition = {
  runner,
  define,
  defineInspectOptions: defineWorldOptions,
  inspectPath,
  inspect,
};

function define(program: Command): Command {
  const command = program
    .command('furniture')
    .description('say which furniture Nexo hides from a player, and why')
    .argument(
      '<build>',
      'a .schem, .schematic, .litematic, .nbt or .cullery file, or a world: its folder, zip or region',
    )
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
    .option('--fix <zip>', "with --check, write Nexo's files with the recommended changes made");
  return defineWorldOptions(command).action(runFurniture);
}

async function inspect(file: ReadFile): Promise<Inspection> {
  const { parcel } = await openRead(runner, file, undefined, progress);
  return inspectionOf(await runner.use(parcel, summarise));
}

function inspectPath(path: string, options: WorldOptions): Promise<Inspection | undefined> {
  return withWorldAt(path, options, async (world) => inspectionOf(await summariseWorld(world, options.area, progress)));
}

function inspectionOf(summary: BuildSummary): Inspection {
  const { size, blocks, pieces } = summary;
  const result = { kind: 'build', ...summary };
  return { result, lines: [`Size    ${size.join(' × ')}`, `Blocks  ${count(blocks)}`, `Pieces  ${count(pieces)}`] };
}

/** Run from within Nexo's `items`, a path leaves that folder out, and `--fix` needs it. */
function underItems(file: Source): Source {
  const parts = resolve(file.path).split(sep);
  const isUnsaid = isYaml(file.path) && parts.includes('items') && !file.path.split('/').includes('items');
  return isUnsaid ? { ...file, path: parts.slice(parts.lastIndexOf('items')).join('/') } : file;
}

async function readBuild(path: string, options: Options): Promise<Build> {
  const { placements, items = [], config, area, dimension } = options;
  const cut = await withWorldAt(path, options, (world) => cutOut(world, area, progress));
  const opened = await open(runner, cut ? amongFiles(cut, []) : onDisk(path), {}, progress);
  if (!cut && (area || dimension)) throw new Error(`--area and --dimension are for a world, which ${path} is not.`);
  if (!('parcel' in opened)) throw new Error(`${opened.sources.model.path} is not a build.`);
  const found = await Promise.all([...items, ...(config ? [config] : [])].map((path) => filesAt(path, isNexoFile)));
  // A file that a flag names is YAML, whatever it is called.
  const nexo = found
    .flat()
    .map(underItems)
    .map((file) => (isNexoFile(file.path) ? file : { ...file, path: `${file.path}.yml` }));
  const table = placements === undefined ? undefined : { path: placements, blob: await onDisk(placements).read() };
  return addFiles(opened, { nexo, placements: table }, progress);
}

/** The verdicts of one tick, with the mis-culls if a check is asked for. */
async function simulate(
  { parcel, sources }: Build,
  { eye = [0, 0, 0], world = '', check, leastInSight, fix }: Options,
): Promise<BuildReport> {
  const simulation = await runner.use(parcel, (document) => new Simulation(document, ...eye, world));
  try {
    simulation.tick();
    if (!check) return simulation.report();
    const job: Job = { type: 'check', world, settings: { leastInSight }, takesAdvice: fix !== undefined };
    const result = await runner.run(parcel, job, progress);
    const report = await runner.use(result, (message) => simulation.reportWithCheck(message));
    if (fix !== undefined && report.advice) {
      const { blob, report: message } = await runner.export(result, { type: 'changedFiles' }, progress, sources);
      await writeOutputs([[fix, blob]]);
      if (message) report.problems.unshift({ severity: 'warning', code: 'merge-by-hand', message, subjects: [] });
    }
    return report;
  } finally {
    simulation.free();
  }
}

async function runFurniture(build: string, options: Options): Promise<void> {
  const { placements, eye, check, fix } = options;
  if (!eye && !check) throw new Error('Give --eye for the verdicts, or --check for the mis-culls.');
  if (fix !== undefined && !check) throw new Error('--fix needs --check.');
  await checkOutputs([fix], [build]);
  const { furniture: pieces, checked, advice, problems } = await simulate(await readBuild(build, options), options);
  const report = { furniture: eye ? pieces : [], checked, advice, problems };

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
  const effect = advice && describeEffect(advice.misCullsBefore, advice.misCulls, advice.moreSent);
  const offer = fix === undefined ? '--fix would write the recommended changes.' : `Wrote ${fix}.`;
  const unwritten = fix === undefined ? [] : [`No change is recommended, so ${fix} was not written.`];
  print(report, [...rows, total, ...hint, ...coverage, ...(effect ? [`${offer} ${effect}`] : unwritten)], options);
}
