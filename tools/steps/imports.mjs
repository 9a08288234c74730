// No cycle of imports between folders, in Rust or TypeScript. Cargo refuses those between crates.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** @typedef {Map<string, Map<string, string>>} Graph For each folder, those that it imports, each with a file that does. */

const { basename, dirname, join } = posix;

/** @type {(graph: Graph, from: string, to: string, file: string) => void} */
function addEdge(graph, from, to, file) {
  if (from !== to) graph.set(from, (graph.get(from) ?? new Map()).set(to, file));
}

/**
 * Imports of types count too, and a subfolder is a folder of its own.
 * @param {Map<string, string>} sources The text of each file by its path.
 * @returns {Graph}
 */
export function typescriptGraph(sources) {
  /** @type {Graph} */
  const graph = new Map();
  for (const [file, text] of sources) {
    for (const [, path] of text.matchAll(/(?:from|import)\s*\(?['"](\.\.?\/[^'"]+)['"]/g)) {
      addEdge(graph, dirname(file), dirname(join(dirname(file), path)), file);
    }
  }
  return graph;
}

/**
 * The paths of a `use` tree, such as `a::{b, c::d}`.
 * @param {string} tree
 * @returns {string[]}
 */
function expand(tree) {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree.replace(/\s+as\s+\w+|\s/g, '');
  while (innermost.test(flat)) {
    flat = flat.replace(innermost, (_, prefix, /** @type {string} */ list) =>
      list
        .split(',')
        .filter(Boolean)
        .map((path) => prefix + path)
        .join(','),
    );
  }
  return flat.split(',');
}

/**
 * A module and its parent may use each other, as Rust intends. So the edges are between the children of one parent,
 * each a folder or a file, and a cycle counts if there is a folder in it.
 * @param {Map<string, string>} sources The text of each file by its path.
 * @returns {Graph}
 */
export function rustGraph(sources) {
  /** @type {Graph} */
  const graph = new Map();
  /** @type {(module: string) => string | undefined} */
  const nodeOf = (module) =>
    sources.has(`${module}/mod.rs`) ? module : [`${module}.rs`].find((file) => sources.has(file));
  for (const [file, text] of sources) {
    const [root, inside] = file.split(/(?<=\/src)\//);
    const own = inside
      .replace(/(^|\/)(mod|lib)\.rs$|\.rs$/, '')
      .split('/')
      .filter(Boolean);
    const code = text.replace(/\/\/.*/g, '').split('#[cfg(test)]')[0];
    for (const [, used, inline] of code.matchAll(
      /\buse ((?:crate|super)::[^;]+);|(?<![$\w:])((?:crate|super)(?:::\w+)+)/g,
    )) {
      for (const path of expand(used ?? inline)) {
        const target = path.startsWith('crate') ? [] : [...own];
        for (const segment of path.split('::')) {
          if (segment === 'super') target.pop();
          else if (segment !== 'crate') target.push(segment);
        }
        const depth = own.findIndex((segment, index) => segment !== target[index]);
        const [from, to] = [own, target].map((module) => nodeOf(join(root, ...module.slice(0, depth + 1))));
        if (depth >= 0 && target.length > depth && from && to) addEdge(graph, from, to, file);
      }
    }
  }
  return graph;
}

/**
 * The shortest cycle through each folder that is in one, as the files whose imports make it.
 * @param {Graph} graph
 * @returns {string[]}
 */
export function cyclesIn(graph) {
  return [...graph.keys()]
    .filter((node) => !basename(node).endsWith('.rs'))
    .flatMap((start) => {
      /** @type {Map<string, string[]>} */
      const paths = new Map([[start, []]]);
      for (const [node, steps] of paths) {
        for (const [next, file] of graph.get(node) ?? []) {
          const path = [...steps, `${file} imports ${next}`];
          if (next === start) return [path.join(', and ')];
          if (!paths.has(next)) paths.set(next, path);
        }
      }
      return [];
    });
}

/** @type {(folder: string, pattern: RegExp) => Map<string, string>} */
function sourcesIn(folder, pattern) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.map((name) => join(folder, name.replaceAll('\\', '/'))).filter((path) => pattern.test(path));
  return new Map(files.map((file) => [file, readFileSync(file, 'utf8')]));
}

/** @returns {void} */
export function checkImports() {
  const graphs = [typescriptGraph(sourcesIn('web/src', /\.ts$/)), rustGraph(sourcesIn('crate', /\/src\/.*\.rs$/))];
  if (graphs.some(({ size }) => size === 0)) throw new Error('The check of imports found no source.');
  const cycles = graphs.flatMap(cyclesIn);
  if (cycles.length > 0) throw new Error(`Folders import one another in a cycle:\n${cycles.join('\n')}`);
}
