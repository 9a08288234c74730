import { type Command, InvalidArgumentError, Option } from 'commander';
import { Editor, type Item, type ItemState, type State } from '../generated/engine.js';
import * as engine from '../jobs/engine.ts';
import { exportCulled } from '../jobs/files.ts';
import { compile, isSameFile, openFile, replaceFile } from './disk.ts';
import { count, type OutputOptions, print } from './output.ts';

interface Options extends OutputOptions {
  output: string;
  body?: string[];
  layer?: Layer[];
  method: string;
}

type Layer = [name: string, layer: number];

export function defineMask(program: Command): Command {
  return program
    .command('mask')
    .description("remove the triangles that a character's clothes cover")
    .argument('<file>', 'a .glb, .gltf or .vrm file, or a .cullery project with its settings and brushwork')
    .requiredOption('-o, --output <file>', 'the .glb or .vrm file to write', parseOutput)
    .option('--body <name>', 'a mesh that is skin; may be repeated (default: guessed)', collect(String))
    .option('--layer <name=number>', 'a garment and its layer, 0 to 10; may be repeated', collect(parseLayer))
    .addOption(new Option('--method <method>', 'how cover is found').choices(['probes']).default('probes'))
    .action(mask);
}

function collect<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function parseOutput(path: string): string {
  if (!/\.(glb|vrm)$/i.test(path)) throw new InvalidArgumentError('Its name must end in .glb or .vrm.');
  return path;
}

function parseLayer(text: string): Layer {
  const [, name, layer] = text.match(/^(.+?)\s*=\s*(\d|10)$/) ?? [];
  if (!layer) throw new InvalidArgumentError('Write it as Jacket=3, with a layer from 0 to 10.');
  return [name, Number(layer)];
}

/** The meshes with this name, in any letter case unless one has it exactly. */
function named(items: ItemState[], name: string): Item[] {
  const exact = items.filter((item) => item.name === name);
  const found = exact.length > 0 ? exact : items.filter((item) => item.name.toLowerCase() === name.toLowerCase());
  if (found.length > 0) return found.map(({ item }) => item);
  throw new Error(`No mesh is called “${name}”. The meshes are: ${items.map((item) => item.name).join(', ')}.`);
}

/** The items as the flags would have them. Later entries win. */
function corrections(items: ItemState[], { body = [], layer = [] }: Options): Item[] {
  const bodies = body.flatMap((name) => named(items, name));
  const guessed = bodies.length > 0 ? items.map(({ item }) => item).filter(({ role }) => role === 'body') : [];
  // If the guess missed the body, what it took for skin is clothing. If not, that is skin to leave alone.
  const role = bodies.some((item) => item.role === 'body') ? 'other' : 'garment';
  return [
    ...guessed.map((item): Item => ({ ...item, role, layer: 1 })),
    ...layer.flatMap(([name, layer]) => named(items, name).map((item): Item => ({ ...item, role: 'garment', layer }))),
    ...bodies.map((item): Item => ({ ...item, role: 'body', layer: 0 })),
  ];
}

async function mask(file: string, options: Options): Promise<void> {
  if (await isSameFile(file, options.output)) throw new Error(`${file} would be overwritten. Give -o another name.`);
  const { document, sources } = await openFile(file);
  engine.load(await compile('engine'));
  const editor = new Editor(document);
  const opened = editor.newState() as State;
  for (const item of corrections(opened.body.items, options)) {
    editor.act({ type: 'body', action: { type: 'setItem', item } });
  }
  editor.finishAuto(await engine.probe(editor.beginAuto(), () => {}));
  await replaceFile(options.output, await exportCulled(editor.snapshot(), sources));

  const { body, problems } = editor.newState() ?? opened;
  const meshes = body.items.map(({ name, item: { role, layer, worn }, triangles, hidden }) => {
    return { name, role, layer, triangles, removed: worn ? hidden : triangles };
  });
  const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangles, 0);
  const removed = meshes.reduce((sum, mesh) => sum + mesh.removed, 0);
  const width = meshes.reduce((widest, mesh) => Math.max(widest, mesh.name.length), 0);
  const rows = meshes.map(({ name, role, layer, triangles, removed }) => {
    const part = role === 'garment' ? `layer ${layer}` : role;
    return `${name.padEnd(width)}  ${part.padEnd(8)}  ${count(removed).padStart(9)} of ${count(triangles)}`;
  });
  const { output, method } = options;
  const total = `Wrote ${output}, with ${count(removed)} of ${count(triangles)} triangles removed.`;
  print({ output, method, triangles, removed, meshes, problems }, [...rows, total], options);
}
