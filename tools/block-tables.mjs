// Writes the two tables of block facts. Their source unpacks to 500 MB, so it is no dependency:
//   npm install --no-save minecraft-data && node tools/block-tables.mjs
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** @typedef {{ name: string, transparent: boolean, filterLight: number, defaultState: number, minStateId: number }} Block */
/** @typedef {{ blocks: Record<string, number | number[]>, shapes: Record<number, number[][]> }} Shapes */

const minecraftData = createRequire(import.meta.url)('minecraft-data');

/** The newest first. The others supply names that have since been changed. */
const VERSIONS = ['26.1', '1.20.2', '1.16.5', '1.13.2'];
/** The properties that a block's shape depends on. The legacy format does not store the joints of fences. */
const SHAPING = /^(type|half|facing|open|hinge|layers)=/;
const CREDIT = '# Made by tools/block-tables.mjs from minecraft-data (PrismarineJS, MIT).';

/**
 * What a block does to sight, and the box around its default state's collision shape in sixteenths.
 * @param {Block} block
 * @param {Shapes} shapes
 * @returns {string}
 */
function classOf(block, { blocks, shapes }) {
  if (!block.transparent && block.filterLight === 15) return 'occluding';
  const byState = [blocks[block.name]].flat();
  const boxes = shapes[byState[block.defaultState - block.minStateId] ?? byState[0]] ?? [];
  if (boxes.length === 0) return 'loose';
  /** @type {(at: number) => number} */
  const side = (at) => (at < 3 ? Math.min : Math.max)(...boxes.map((box) => Math.min(Math.max(box[at], 0), 1)));
  return `${block.transparent ? 'clear' : 'opaque'},${[0, 1, 2, 3, 4, 5].map((at) => Math.round(side(at) * 16))}`;
}

const classes = new Map();
for (const data of VERSIONS.map((version) => minecraftData(version))) {
  for (const block of data.blocksArray)
    classes.set(block.name, classes.get(block.name) ?? classOf(block, data.blockCollisionShapes));
}
const groups = [...new Set(classes.values())]
  .sort()
  .map((group) => [group, ...[...classes.keys()].filter((name) => classes.get(name) === group).sort()].join(' '));
writeFileSync('crate/formats/src/builds/blocks.txt', `${[CREDIT, ...groups].join('\n')}\n`);

/** @type {string[][]} */
const legacy = [];
for (const [key, state] of Object.entries(minecraftData.legacy.pc.blocks)) {
  const [id, data] = key.split(':').map(Number);
  const [name, properties = ''] = String(state).replace('minecraft:', '').split(/[[\]]/);
  const kept = properties.split(',').filter((property) => SHAPING.test(property));
  legacy[id] ??= [];
  legacy[id][data] = kept.length > 0 ? `${name}[${kept}]` : name;
}
const rows = legacy.flatMap((states, id) =>
  [id, ...Array.from(states, (state, data) => (state && (data === 0 || state !== states[0]) ? state : '-'))]
    .join(' ')
    .replace(/( -)+$/, ''),
);
const legend = '# An id, and its state for each data value. A dash, or none, stands for the first that is given.';
writeFileSync('crate/formats/src/builds/legacy.txt', `${[CREDIT, legend, ...rows].join('\n')}\n`);
