import { extname } from 'node:path';
import type { Command } from 'commander';
import { collect, oneOf } from '../../cli/choices.ts';
import type { CommandDefinition, Inspection } from '../../cli/definition.ts';
import { parseMetres, parseRange, parseWhole } from '../../cli/numbers.ts';
import { type OutputOptions, print } from '../../cli/output.ts';
import { type Producer, writeOutputs } from '../../cli/outputs.ts';
import { progress } from '../../cli/progress.ts';
import {
  type Export,
  type ExportReport,
  exportTo,
  summariseHeightmap,
  summariseTerrain,
  type Target,
  type TerrainSummary,
} from '../../generated/vegetation-jobs.js';
import { onDisk } from '../../jobs/disk.ts';
import { openRead, type ReadFile } from '../../jobs/opening.ts';
import { unwrapAll } from '../../jobs/sources.ts';
import type { Source } from '../../jobs/types.ts';
import { count, counted } from '../../jobs/words.ts';
import { type GroundOptions, withGround, withReading } from './command-options.ts';
import { addToTerrain, openTerrain, presetOrFile, type ReadingOptions, readingOf, runner } from './jobs.ts';

interface Options extends OutputOptions, ReadingOptions, GroundOptions, Omit<Export, 'target' | 'side'> {
  resample?: number;
  output: string;
  as?: Target;
  size?: number;
  heightRange?: [number, number];
  biome?: string;
  densityMask?: string;
  models?: string[];
  clear?: string[];
  seed?: number;
}

/** What each extension can hold. The first is the default. */
const TARGETS: Record<string, Target[]> = {
  '.csv': ['csv', 'unity', 'unreal', 'gis-csv'],
  '.geojson': ['geojson'],
  '.glb': ['instanced-glb', 'plain-glb', 'terrain-glb', 'models'],
  '.tscn': ['godot'],
  '.r16': ['r16'],
  '.zip': ['maps', 'gis-maps', 'unity-bundle', 'unreal-bundle'],
  '.json': ['biome'],
  '.png': ['mask'],
};

export const command: CommandDefinition = { runner, define, defineInspectOptions: withReading, inspect };

function define(program: Command): Command {
  const subcommand = program
    .command('plant')
    .description('plant a terrain by the rules of a biome')
    .argument('<terrain...>', 'a .png, .raw, .r16, .exr, .tif, .hgt, .asc or .cullery file, or neighbouring tiles')
    .requiredOption(
      '-o, --output <file>',
      'the plants as .csv, .geojson, .glb or .tscn, the terrain as .r16, the maps as .zip, or the biome as .json',
    )
    .addOption(
      oneOf(
        '--as <kind>',
        'which kind of CSV, GLB or zip',
        ['.csv', '.glb', '.zip'].flatMap((kind) => TARGETS[kind]),
      ),
    )
    .option('--size <metres>', 'its extent along x, with square cells', parseMetres)
    .option(
      '--height-range <low,high>',
      "what an integer format's whole range stands for, or a float file's lowest and highest",
      parseRange,
    )
    .option('--biome <file>', "a biome's JSON, or temperate, alpine or arid. Without it, temperate")
    .option('--density-mask <png>', 'a mask of up to four channels over the whole terrain')
    .option('--models <file...>', 'the model files that the biome names. Any other becomes a species')
    .option(
      '--clear <geojson>',
      "roads and plots to keep clear, in the terrain's coordinates; may be repeated",
      collect(String),
    )
    .option('--seed <number>', 'the same seed gives the same plants', parseWhole)
    .addOption(oneOf('--origin <place>', 'where x and z are zero', ['centre', 'corner']).default('centre'))
    .option(
      '--mesh-path <pattern>',
      'a Godot scene of the plants alone, with your meshes, as in res://plants/{model}.res',
    )
    .option('--colliders', 'give a Godot scene static bodies for its terrain, trees and rocks')
    .option('--resample <samples>', 'the samples a side of the R16, a bundle or the maps', parseWhole);
  return withReading(withGround(subcommand)).action(plant);
}

async function plant(terrain: string[], options: Options): Promise<void> {
  const {
    output,
    biome,
    densityMask,
    models = [],
    clear = [],
    seed,
    origin,
    meshPath,
    colliders = false,
    resample: side,
  } = options;
  const targets = TARGETS[extname(output).toLowerCase()];
  if (!targets) throw new Error(`${output} must end in ${Object.keys(TARGETS).join(', ')}.`);
  const target = options.as ?? targets[0];
  if (!targets.includes(target)) throw new Error(`--as ${target} does not write a ${extname(output)} file.`);
  if (colliders && (target !== 'godot' || meshPath)) throw new Error('--colliders needs a .tscn, with no --mesh-path.');
  if (side && target === 'gis-maps') throw new Error('GeoTIFFs keep the grid of the terrain, so leave out --resample.');

  const source = async (path: string): Promise<Source> => ({
    path: onDisk(path).name,
    blob: await onDisk(path).read(),
  });
  const added = {
    ...(await presetOrFile(biome, source)),
    mask: densityMask === undefined ? undefined : await source(densityMask),
    models: models.map(onDisk),
    clearings: await Promise.all(clear.map(source)),
    rivers: await Promise.all((options.rivers ?? []).map(source)),
    maps: await Promise.all((options.map ?? []).map(async (map) => ({ ...map, file: await source(map.file) }))),
    waterLevel: options.waterLevel,
    climate: options.climate,
    geology: options.geology,
    fromCorner: origin === 'corner',
    seed,
  };
  await runner.start();
  const openOptions = { reading: readingOf(options), size: options.size, heights: options.heightRange };
  const { parcel } = await addToTerrain(await openTerrain(terrain.map(onDisk), openOptions, progress), added, progress);
  const kind: Export = { target, origin, meshPath, colliders, side };
  let report: ExportReport = { name: output, advice: undefined, species: [], problems: [] };
  const produce: Producer = async (sink) => {
    report = await runner.use(parcel, (document) =>
      exportTo(document, kind, sink, (done) => progress('Planting', done)),
    );
  };
  await writeOutputs([[output, produce]]);

  const { advice, species, problems } = report;
  const plants = species.reduce((sum, { plants }) => sum + plants, 0);
  const width = Math.max(0, ...species.map(({ name }) => name.length));
  const rows = species.map(({ name, plants }) => `${name.padEnd(width)}  ${count(plants).padStart(9)}`);
  const summary = `Wrote ${output}${species.length > 0 ? `, from ${counted(plants, 'plant')}` : ''}.`;
  print({ output, plants, species, advice, problems }, [...rows, summary, ...(advice ? [advice] : [])], options);
}

async function inspect(file: ReadFile, options: ReadingOptions): Promise<Inspection> {
  const summary = await summarise(file, options);
  const { width, height, min, max, noData, size } = summary;
  const round = (value: number): number => Number(value.toPrecision(7));
  const lines = [
    `Samples  ${count(width)} × ${count(height)}`,
    `Range    ${round(min)} to ${round(max)}`,
    `No data  ${count(noData)}`,
    `Size     ${size ? `${size.map(round).join(' × ')} m` : 'not in the file'}`,
  ];
  const result = { kind: 'heightmap', ...summary, size: size ?? null };
  return { result, lines };
}

/** A heightmap is only read, and not opened, so that one whose size no terrain may have is still described. */
async function summarise(file: ReadFile, options: ReadingOptions): Promise<TerrainSummary> {
  await runner.start();
  if (file.stored === undefined) return summariseHeightmap(await unwrapAll(file.sources), readingOf(options));
  const { parcel } = await openRead(runner, file, undefined, progress);
  return runner.use(parcel, summariseTerrain);
}
