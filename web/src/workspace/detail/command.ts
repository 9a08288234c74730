import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { type CommandDefinition, modelInspection } from '../../cli/definition.ts';
import { parsePercent } from '../../cli/numbers.ts';
import { type OutputOptions, print } from '../../cli/output.ts';
import { checkOutputs, writeOutputs } from '../../cli/outputs.ts';
import { progress } from '../../cli/progress.ts';
import type { ChainReport } from '../../generated/detail-jobs.js';
import { onDisk } from '../../jobs/disk.ts';
import { openRead } from '../../jobs/opening.ts';
import { isModel } from '../../jobs/paths.ts';
import { count, counted } from '../../jobs/words.ts';
import { runner, summarise, writeChains } from './jobs.ts';

interface Options extends OutputOptions {
  output: string;
  ratios: number[];
  errorLimit?: number;
}

export const command: CommandDefinition = {
  define: defineLod,
  async inspect(file) {
    const { parcel } = await openRead(runner, file, undefined, progress);
    return modelInspection(await summarise(parcel));
  },
};

function defineLod(program: Command): Command {
  return program
    .command('lod')
    .description('give each mesh node of a model coarser siblings, from Name_LOD1 on')
    .argument('<model>', 'a .glb, .gltf, .fbx or .obj file')
    .requiredOption('-o, --output <file>', 'the .glb to write')
    .option('--ratios <list>', 'the share of the triangles that each level keeps', parseRatios, [0.5, 0.25, 0.1])
    .option(
      '--error-limit <percent>',
      "keep more triangles rather than stray by this much of a mesh's size, times the level's number",
      parsePercent,
    )
    .action(writeLods);
}

/** Parses shares or percentages. Where semicolons or spaces separate them, a comma may be a decimal one. */
function parseRatios(text: string): number[] {
  const parts =
    text.includes('.') || !/[;\s]\s*\d+,\d|^\s*0,\d+\s*(;|\s|$)/.test(text)
      ? text.split(/[,;\s]+/)
      : text.split(/[;\s]+/);
  const numbers = parts.filter(Boolean).map((part) => Number(part.replace(',', '.').replace(/%$/, '')));
  const scale = text.includes('%') || numbers.some((number) => number > 1) ? 100 : 1;
  const ratios = numbers.map((number) => number / scale);
  const isValid = ratios.every((ratio, index) => ratio > 0 && ratio <= (ratios[index - 1] ?? 1));
  if (!isValid || ratios.length < 1 || ratios.length > 8)
    throw new InvalidArgumentError('Write one to eight shares, from the largest down, as 0.5,0.25,0.1 or 50%,25%,10%.');
  return ratios;
}

async function writeLods(model: string, options: Options): Promise<void> {
  const { output, ratios, errorLimit } = options;
  if (!isModel(model)) throw new Error(`${model} must be a .glb, .gltf, .fbx or .obj file.`);
  if (extname(output).toLowerCase() !== '.glb') throw new Error(`${output} must end in .glb.`);
  await checkOutputs([output], [model]);
  const chainOptions = { ratios, errorLimit: errorLimit ? errorLimit / 100 : undefined };
  const { glb, meshes, problems } = await writeChains(onDisk(model), chainOptions, progress);
  await writeOutputs([[output, new Blob([glb])]]);

  const width = Math.max(...meshes.map(({ name }) => name.length));
  const row = ({ name, triangles, errors }: ChainReport): string => {
    const worst = Math.max(...errors).toLocaleString('en', { maximumSignificantDigits: 2 });
    return `${name.padEnd(width)}  ${triangles.map((each) => count(each).padStart(9)).join('')}  off by up to ${worst}`;
  };
  const summary = `Wrote ${output}, with levels for ${counted(meshes.length, 'mesh', 'meshes')}.`;
  print({ output, meshes, problems }, [...meshes.map(row), summary], options);
}
