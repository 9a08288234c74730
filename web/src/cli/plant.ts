import { extname } from 'node:path';
import type { Command } from 'commander';
import { onDisk } from '../jobs/disk.ts';
import { startFiles } from '../jobs/start.ts';
import {
  addToTerrain,
  type Export,
  exportPlanting,
  openGround,
  presetOrFile,
  type ReadingOptions,
  readingOf,
  type Target,
} from '../jobs/terrains.ts';
import type { Source } from '../jobs/types.ts';
import { count, counted } from '../jobs/words.ts';
import { parseMetres, parseRange, parseWhole } from './numbers.ts';
import { type OutputOptions, print } from './output.ts';
import { checkOutputs, writeOutputs } from './outputs.ts';
import { progress } from './progress.ts';
import { oneOf, withReading } from './reading.ts';

interface Options extends OutputOptions, ReadingOptions, Omit<Export, 'target' | 'side'> {
  resample?: number;
  output: string;
  as?: Target;
  size?: number;
  heightRange?: [number, number];
  biome?: string;
  densityMask?: string;
  models?: string[];
  seed?: number;
}

/** What each extension can hold. The first is the default. */
const TARGETS: Record<string, Target[]> = {
  '.csv': ['csv', 'unity', 'unreal'],
  '.glb': ['instanced-glb', 'plain-glb', 'terrain-glb', 'models'],
  '.tscn': ['godot'],
  '.r16': ['r16'],
  '.zip': ['maps'],
  '.json': ['biome'],
  '.png': ['mask'],
};

export function definePlant(program: Command): Command {
  const command = program
    .command('plant')
    .description('plant a terrain by the rules of a biome')
    .argument('<terrain>', 'a .png, .raw, .r16, .exr, .tif, .asc or .cullery file')
    .requiredOption(
      '-o, --output <file>',
      'the plants as .csv, .glb or .tscn, the terrain as .r16, the maps as .zip, or the biome as .json',
    )
    .addOption(oneOf('--as <kind>', 'which kind of CSV or GLB', [...TARGETS['.csv'], ...TARGETS['.glb']]))
    .option('--size <metres>', 'its extent along x, with square cells', parseMetres)
    .option(
      '--height-range <low,high>',
      "what an integer format's whole range stands for, or a float file's lowest and highest",
      parseRange,
    )
    .option('--biome <file>', "a biome's JSON, or temperate, alpine or arid. Without it, temperate")
    .option('--density-mask <png>', 'a mask of up to four channels over the whole terrain')
    .option('--models <file...>', 'the model files that the biome names. Any other becomes a species')
    .option('--seed <number>', 'the same seed gives the same plants', parseWhole)
    .addOption(oneOf('--origin <place>', 'where x and z are zero', ['centre', 'corner']).default('centre'))
    .option('--mesh-path <pattern>', 'where Godot finds each mesh. Without it, res://plants/{model}.res')
    .option('--resample <samples>', 'the samples a side of the R16 or the maps', parseWhole);
  return withReading(command).action(plant);
}

async function plant(terrain: string, options: Options): Promise<void> {
  const { output, biome, densityMask, models = [], seed, origin, meshPath, resample: side } = options;
  const targets = TARGETS[extname(output).toLowerCase()];
  if (!targets) throw new Error(`${output} must end in ${Object.keys(TARGETS).join(', ')}.`);
  const target = options.as ?? targets[0];
  if (!targets.includes(target)) throw new Error(`--as ${target} does not write a ${extname(output)} file.`);

  const source = async (path: string): Promise<Source> => ({
    path: onDisk(path).name,
    blob: await onDisk(path).read(),
  });
  const added = {
    ...(await presetOrFile(biome, source)),
    mask: densityMask === undefined ? undefined : await source(densityMask),
    models: models.map(onDisk),
    seed,
  };
  await startFiles();
  const opening = { reading: readingOf(options), size: options.size, heights: options.heightRange };
  const { document } = await addToTerrain(await openGround(onDisk(terrain), opening, progress), added);
  await checkOutputs([output]);
  const { file, advice, species, problems } = await exportPlanting(
    document,
    { target, origin, meshPath, side },
    progress,
  );
  await writeOutputs([[output, file.blob]]);

  const plants = species.reduce((sum, { plants }) => sum + plants, 0);
  const width = Math.max(0, ...species.map(({ name }) => name.length));
  const rows = species.map(({ name, plants }) => `${name.padEnd(width)}  ${count(plants).padStart(9)}`);
  const summary = `Wrote ${output}${species.length > 0 ? `, from ${counted(plants, 'plant')}` : ''}.`;
  print({ output, plants, species, advice, problems }, [...rows, summary, ...(advice ? [advice] : [])], options);
}
