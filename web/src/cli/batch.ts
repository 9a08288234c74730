// From files, folders and globs to the models among them, each with its place in an output folder.
import { stat } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { isModel } from '../jobs/paths.ts';

const KINDS = '.glb, .gltf, .vrm, .fbx or .obj';

export interface BatchFile {
  input: string;
  output: string;
}

/** Whether an argument stands for any number of files. A file that is there is never a glob. */
export async function isBatch(argument: string): Promise<boolean> {
  const found = await stat(argument).catch(() => undefined);
  return found ? found.isDirectory() : isDynamicPattern(portable(argument));
}

/** The outputs keep the folders that their inputs have below what all the arguments have in common. */
export async function planBatch(named: string[], folder: string): Promise<BatchFile[]> {
  const inputs = new Map<string, string>();
  let root: string | undefined;
  for (const argument of named) {
    const { base, models } = await modelsOf(argument, folder);
    for (const input of models) inputs.set(resolve(input), input);
    root ??= resolve(base);
    while (!isInside(base, root) && dirname(root) !== root) root = dirname(root);
  }
  if (inputs.size === 0) throw new Error(`None of those is a ${KINDS} file.`);

  // Of chair.glb and chair.fbx, the second keeps its extension.
  const stemOf = (path: string): string => path.replace(/\.\w+$/, '');
  const isGlb = (path: string): boolean => /\.glb$/i.test(path);
  const owners = new Map<string, string>();
  for (const path of inputs.keys()) {
    if (isGlb(path) || !owners.has(stemOf(path).toLowerCase())) owners.set(stemOf(path).toLowerCase(), path);
  }
  return [...inputs].map(([path, input]) => {
    const name = owners.get(stemOf(path).toLowerCase()) === path ? stemOf(path) : path;
    return { input, output: join(folder, `${relative(root as string, name)}.glb`) };
  });
}

/** The models that an argument stands for, and the folder that it names them from. */
async function modelsOf(argument: string, outputFolder: string): Promise<{ base: string; models: string[] }> {
  // A shell's own glob brings the side files along.
  if (!(await isBatch(argument))) return { base: dirname(argument), models: [argument].filter(isModel) };
  const parts = portable(argument).split('/');
  const isFolder = await stat(argument).then(Boolean, () => false);
  const fixed = isFolder ? parts.length : parts.findIndex((part) => isDynamicPattern(part));
  const base = fixed === 0 ? '.' : parts.slice(0, fixed).join('/') || '/';
  const pattern = parts.slice(fixed).join('/') || '**';
  const names = await glob(pattern, { cwd: base, caseSensitiveMatch: false });
  // An earlier run's outputs are no inputs.
  const isEarlierOutput = (name: string): boolean =>
    resolve(base) !== resolve(outputFolder) && isInside(outputFolder, base) && isInside(join(base, name), outputFolder);
  const models = names.filter((name) => isModel(name) && !isEarlierOutput(name)).sort();
  if (models.length === 0) throw new Error(`${argument} holds no ${KINDS} file.`);
  return { base, models: models.map((name) => join(base, name)) };
}

const portable = (path: string): string => path.split(sep).join('/');

function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
