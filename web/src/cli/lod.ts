import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { onDisk } from '../jobs/disk.ts';
import { isModel } from '../jobs/paths.ts';
import { type ChainReport, chain } from '../jobs/settlements.ts';
import { startFiles } from '../jobs/start.ts';
import { count, counted } from '../jobs/words.ts';
import { parsePercent } from './numbers.ts';
import { type OutputOptions, print } from './output.ts';
import { checkOutputs, writeOutputs } from './outputs.ts';
import { progress } from './progress.ts';

interface Options extends OutputOptions {
  output: string;
  ratios: number[];
  errorLimit?: number;
}

export function defineLod(program: Command): Command {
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
    .action(lod);
}

/** Shares or percentages. Where semicolons or spaces part them, a comma may be a decimal one. */
function parseRatios(text: string): number[] {
  const parts =
    text.includes('.') || !/[;\s]\s*\d+,\d|^\s*0,\d+\s*(;|\s|$)/.test(text)
      ? text.split(/[,;\s]+/)
      : text.split(/[;\s]+/);
  const numbers = parts.filter(Boolean).map((part) => Number(part.replace(',', '.').replace(/%$/, '')));
  const scale = text.includes('%') || numbers.some((number) => number > 1) ? 100 : 1;
  const ratios = numbers.map((number) => number / scale);
  const isSound = ratios.every((ratio, place) => ratio > 0 && ratio <= (ratios[place - 1] ?? 1));
  if (!isSound || ratios.length < 1 || ratios.length > 8)
    throw new InvalidArgumentError('Write one to eight shares, from the largest down, as 0.5,0.25,0.1 or 50%,25%,10%.');
  return ratios;
}

async function lod(model: string, options: Options): Promise<void> {
  const { output, ratios, errorLimit } = options;
  if (!isModel(model)) throw new Error(`${model} must be a .glb, .gltf, .fbx or .obj file.`);
  if (extname(output).toLowerCase() !== '.glb') throw new Error(`${output} must end in .glb.`);
  await checkOutputs([output], [model]);
  await startFiles();
  const chaining = { ratios, errorLimit: errorLimit ? errorLimit / 100 : undefined };
  const { glb, meshes, problems } = await chain(onDisk(model), chaining, progress);
  await writeOutputs([[output, new Blob([glb])]]);

  const width = Math.max(...meshes.map(({ name }) => name.length));
  const row = ({ name, triangles, errors }: ChainReport): string => {
    const worst = Math.max(...errors).toLocaleString('en', { maximumSignificantDigits: 2 });
    return `${name.padEnd(width)}  ${triangles.map((each) => count(each).padStart(9)).join('')}  off by up to ${worst}`;
  };
  const summary = `Wrote ${output}, with levels for ${counted(meshes.length, 'mesh', 'meshes')}.`;
  print({ output, meshes, problems }, [...meshes.map(row), summary], options);
}
