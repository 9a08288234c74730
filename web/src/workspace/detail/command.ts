import { mkdir, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { type Command, Option } from 'commander';
import type { LodSettings } from '../../api/api.d.ts';
import { type BatchFile, isBatch, planBatch } from '../../cli/batch.ts';
import { oneOf } from '../../cli/choices.ts';
import { type CommandDefinition, modelInspection } from '../../cli/definition.ts';
import { parsePercent, parsePixels, parseWhole } from '../../cli/numbers.ts';
import { type OutputOptions, print } from '../../cli/output.ts';
import { checkOutputs, writeOutputs } from '../../cli/outputs.ts';
import { progress } from '../../cli/progress.ts';
import { runOnThreads } from '../../cli/threads.ts';
import type { ChainedModel, ChainReport, Problem } from '../../generated/detail-jobs.js';
import { onDisk } from '../../jobs/disk.ts';
import { openRead } from '../../jobs/opening.ts';
import { isModel } from '../../jobs/paths.ts';
import type { Report } from '../../jobs/types.ts';
import { count, counted } from '../../jobs/words.ts';
import { runner, summarise, writeChains, writeProxies } from './jobs.ts';
import { parseBudgets, parseDistances, parseRatios } from './targets.ts';

interface Options extends OutputOptions, LodSettings {
  output: string;
  proxies?: boolean;
  threads?: number;
}

interface Task extends BatchFile {
  options: Options;
}

type FileReport = Omit<ChainedModel, 'glb'> & BatchFile & { bytes: number };

const LOD_FLAGS = ['ratios', 'triangles', 'distances', 'errorLimit', 'pixelError', 'layout', 'replace', 'impostors'];

export const command: CommandDefinition = {
  runner,
  define: defineLod,
  async inspect(file) {
    const { parcel } = await openRead(runner, file, undefined, progress);
    return modelInspection(await summarise(parcel));
  },
  runTask: (task: Task) => processFile(task, () => {}, dirname(task.output)),
};

function defineLod(program: Command): Command {
  const target = (flags: string, help: string, parse: (text: string) => number[], ...others: string[]): Option =>
    new Option(flags, help).argParser(parse).conflicts(others);
  return program
    .command('lod')
    .description('give each mesh node of a model LODs')
    .argument('<models...>', '.glb, .gltf, .fbx or .obj files, folders of them, or globs')
    .requiredOption('-o, --output <path>', 'the .glb to write, or a folder for several')
    .option('--ratios <list>', 'the share of the triangles that each LOD keeps (default: 0.5,0.25,0.1)', parseRatios)
    .addOption(target('--triangles <list>', "each LOD's budget for the whole model", parseBudgets, 'ratios'))
    .addOption(
      target(
        '--distances <list>',
        'the metres from which each LOD is within the pixel error',
        parseDistances,
        'ratios',
        'triangles',
      ),
    )
    .option('--pixel-error <pixels>', 'the error at which a LOD takes over (default: 1)', parsePixels)
    .option(
      '--error-limit <percent>',
      "what LOD 1 may be off by, of a mesh's size; 0 for no limit (default: 4)",
      parsePercent,
    )
    .addOption(oneOf('--layout <layout>', 'how the LODs are linked (default: msft-lod)', ['msft-lod', 'siblings']))
    .option('--replace', "make LODs even where the file has an artist's")
    .option('--impostors', 'add an impostor as the last LOD of each rigid mesh')
    .option('--compress', 'quantise and compress with meshopt, and drop unused data')
    .addOption(new Option('--proxies', 'write HLOD proxies, piles and blocks in place of LODs').conflicts(LOD_FLAGS))
    .option('--threads <count>', 'how many files are worked on at once (default: one for each core)', parseWhole)
    .action(async (models: string[], options: Options) =>
      models.length > 1 ||
      (await isBatch(models[0])) ||
      (!/\.(glb|vrm)$/i.test(options.output) && (await isFolder(options.output)))
        ? processBatch(models, options)
        : processOne(models[0], options),
    );
}

async function isFolder(path: string): Promise<boolean> {
  return /[\\/]$/.test(path) || ((await stat(path).catch(() => undefined))?.isDirectory() ?? false);
}

/** `folder` is made if it is not there. */
async function processFile({ input, output, options }: Task, report: Report, folder?: string): Promise<FileReport> {
  if (!isModel(input)) throw new Error(`${input} must be a .glb, .gltf, .fbx or .obj file.`);
  const { glb, ...made } = await (options.proxies
    ? writeProxies(onDisk(input), options.compress ?? false, report)
    : writeChains(onDisk(input), options, report));
  if (folder !== undefined) await mkdir(folder, { recursive: true });
  await writeOutputs([[output, new Blob([glb])]]);
  return { input, output, bytes: glb.length, ...made };
}

async function processOne(input: string, options: Options): Promise<void> {
  const { output } = options;
  if (extname(output).toLowerCase() !== '.glb') throw new Error(`${output} must end in .glb.`);
  await checkOutputs([output], [input]);
  const result = await processFile({ input, output, options }, progress);
  const note = ({ errors }: ChainReport): string =>
    errors.length > 1
      ? `off by up to ${Math.max(...errors).toLocaleString('en', { maximumSignificantDigits: 2 })}`
      : 'cannot be reduced within the error limit';
  const rows = table(result.meshes.map((mesh) => [mesh.name, mesh.triangles, note(mesh)]));
  const reduced = result.meshes.filter(({ triangles }) => triangles.length > 1).length;
  const made = options.proxies
    ? counted(reduced, 'proxy', 'proxies')
    : `LODs for ${counted(reduced, 'mesh', 'meshes')}`;
  print(result, [...rows, `Wrote ${output}, with ${made}.`], options);
}

async function processBatch(named: string[], options: Options): Promise<void> {
  const { output, threads } = options;
  if (isModel(output) && !(await isFolder(output)))
    throw new Error(`${output} is one file. For several models, give -o a folder.`);
  const planned = await planBatch(named, output);
  await checkOutputs(
    planned.map((file) => file.output),
    planned.map((file) => file.input),
  );
  const tasks = planned.map((file): Task => ({ ...file, options }));
  const onDone = (done: number): void => progress('Reducing', done / tasks.length);
  const outcomes = await runOnThreads<FileReport>('detail', tasks, threads || undefined, onDone);

  const files = outcomes.flatMap((outcome) => ('result' in outcome ? [outcome.result] : []));
  const problems = outcomes.flatMap((outcome, index): Problem[] => {
    const { input } = planned[index];
    const own: Problem[] =
      'result' in outcome
        ? outcome.result.problems
        : [{ code: 'failed-file', severity: 'error', subjects: [], message: outcome.failure }];
    return own.map((problem) => ({
      ...problem,
      subjects: [input, ...problem.subjects],
      message: `${input}: ${problem.message}`,
    }));
  });
  const rows = table(
    files.map(({ input, triangles, bytes }) => [input, triangles, `${count(Math.ceil(bytes / 1000))} kB`]),
  );
  const summary = `Wrote ${count(files.length)} of ${counted(planned.length, 'model')} to ${output}.`;
  print({ output, files, problems }, [...rows, summary], options);
}

function table(rows: [name: string, triangles: number[], note: string][]): string[] {
  const width = rows.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  const columns = rows.reduce((most, [, triangles]) => Math.max(most, triangles.length), 0);
  const cells = (triangles: number[]): string => triangles.map((each) => count(each).padStart(10)).join('');
  return rows.map(
    ([name, triangles, note]) => `${name.padEnd(width)}${cells(triangles).padEnd(10 * columns)}  ${note}`,
  );
}
