// `cullery inspect`, which hands a file to the workspace that it is for.
import type { Command } from 'commander';
import type { Inspection } from '../cli/definition.ts';
import { type OutputOptions, print } from '../cli/output.ts';
import { progress } from '../cli/progress.ts';
import * as wasm from '../generated/files.js';
import { onDisk } from '../jobs/disk.ts';
import { startFiles } from '../jobs/files.ts';
import { gather, isArchive } from '../jobs/gather.ts';
import type { ReadFile } from '../jobs/opening.ts';
import { isBuild } from '../jobs/paths.ts';
import { wrapAll } from '../jobs/sources.ts';
import { DEFAULT_WORKSPACE, workspaceThatOpens } from '../jobs/workspaces.ts';
import { COMMANDS } from '../registry/commands.ts';

export function defineInspect(program: Command): Command {
  const command = program
    .command('inspect')
    .description('count what a model, a build or a heightmap holds, and measure it')
    .argument(
      '<file>',
      'a .glb, .gltf, .vrm, .fbx, .obj, .schem, .schematic, .litematic, .nbt or .cullery file, a heightmap, or a Minecraft world',
    );
  for (const each of Object.values(COMMANDS)) each.defineInspectOptions?.(command);
  return command.action(inspect);
}

async function inspect(path: string, options: OutputOptions): Promise<void> {
  await startFiles();
  const { result, lines } = await inspectAny(path, options);
  print(result, lines, options);
}

async function inspectAny(path: string, options: OutputOptions): Promise<Inspection> {
  for (const each of Object.values(COMMANDS)) {
    const inspection = await each.inspectPath?.(path, options);
    if (inspection) return inspection;
  }
  const file = await identify(path);
  return COMMANDS[file.workspace].inspect(file, options);
}

async function identify(path: string): Promise<ReadFile> {
  const origin = onDisk(path);
  const { name } = origin;
  const read = await gather(origin, isBuild(name), progress);
  if (isArchive(read.model)) {
    const { workspace, stored, sources } = wasm.readProject(name, read.model.bytes);
    return { workspace, name, stored, sources: wrapAll(sources) };
  }
  const byContent = workspaceThatOpens(wasm.kindOf(name, read.model.bytes, false));
  // A damaged build is known only by its name, and the reader of builds says best what is wrong with it.
  const byName = isBuild(name) ? workspaceThatOpens('build') : undefined;
  const workspace = byContent ?? byName ?? DEFAULT_WORKSPACE;
  return { workspace, name, sources: wrapAll(read) };
}
