import type { Command } from 'commander';
import { Venue } from '../generated/engine.js';
import { furnish } from '../jobs/builds.ts';
import { filesAt, onDisk } from '../jobs/disk.ts';
import { isNexoFile } from '../jobs/paths.ts';
import { startEngine } from '../jobs/start.ts';
import { count, counted } from '../jobs/words.ts';
import { describeCoverage } from '../why/furniture.ts';
import { openFile } from './disk.ts';
import { type Point, parsePercent, parsePoint } from './numbers.ts';
import { type OutputOptions, print } from './output.ts';
import { progress } from './progress.ts';

interface Options extends OutputOptions {
  placements?: string;
  items?: string[];
  config?: string;
  eye?: Point;
  world?: string;
  check?: boolean;
  leastInSight: number;
}

export function defineFurniture(program: Command): Command {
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
    .action(furniture);
}

async function furniture(build: string, options: Options): Promise<void> {
  const { placements, items = [], config, eye, world = '', check, leastInSight } = options;
  if (!eye && !check) throw new Error('Give --eye for the verdicts, or --check for the mis-culls.');
  const opened = await openFile(build, { purpose: 'furniture' });
  const found = await Promise.all([...items, ...(config ? [config] : [])].map((path) => filesAt(path, isNexoFile)));
  // A file that a flag names is YAML, whatever it is called.
  const nexo = found.flat().map((file) => (isNexoFile(file.path) ? file : { ...file, path: `${file.path}.yml` }));
  const table = placements === undefined ? undefined : { path: placements, blob: await onDisk(placements).read() };
  const { document } = await furnish(opened, { nexo, placements: table });

  await startEngine();
  const venue = new Venue(document, ...(eye ?? [0, 0, 0]), world);
  venue.tick();
  const {
    furniture: pieces,
    checked,
    problems,
  } = check ? venue.check(leastInSight, (done) => progress('Checking', done)) : venue.report();
  const report = { furniture: eye ? pieces : [], checked, problems };
  venue.free();

  const widest = (key: 'id' | 'item'): number =>
    report.furniture.reduce((most, row) => Math.max(most, row[key].length), 0);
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
