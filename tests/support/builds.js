import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const BLOCKS = ['air', 'stone', 'glass'];

const big = (value, bytes) =>
  Buffer.from(Array.from({ length: bytes }, (_, index) => value >> (8 * (bytes - 1 - index))));
const tag = (type, name, ...payload) =>
  Buffer.concat([big(type, 1), big(name.length, 2), Buffer.from(name), ...payload]);
const compound = (name, ...tags) => tag(10, name, ...tags, big(0, 1));

/** A Sponge schematic of version 2. `blockAt` gives 0 for air, 1 for stone and 2 for glass. */
export function schematic([width, height, length], blockAt) {
  const data = new Uint8Array(width * height * length).map((_, index) =>
    blockAt(index % width, Math.floor(index / width / length), Math.floor(index / width) % length),
  );
  return gzipSync(
    compound(
      'Schematic',
      tag(3, 'Version', big(2, 4)),
      ...Object.entries({ Width: width, Height: height, Length: length }).map(([name, side]) =>
        tag(2, name, big(side, 2)),
      ),
      compound('Palette', ...BLOCKS.map((name, number) => tag(3, `minecraft:${name}`, big(number, 4)))),
      tag(7, 'BlockData', big(data.length, 4), data),
    ),
  );
}

/** A region whose first chunk is a cube of stone. */
export function region() {
  const text = (name, value) => tag(8, name, big(value.length, 2), Buffer.from(value));
  const listOfOne = (name, ...tags) => tag(9, name, big(10, 1), big(1, 4), ...tags, big(0, 1));
  const states = compound('block_states', listOfOne('palette', text('Name', 'minecraft:stone')));
  const chunk = gzipSync(compound('', text('Status', 'full'), listOfOne('sections', tag(1, 'Y', big(0, 1)), states)));
  return Buffer.concat([big(0x201, 4), Buffer.alloc(8188), big(chunk.length + 1, 4), big(1, 1), chunk]);
}

/** A floor, and a wall of two blocks across it with a window. The statue's model looks over it, and its hitbox does not. */
export const HALL = {
  'hall.schem': schematic([16, 4, 9], (x, y, z) => (y === 0 ? 1 : x === 8 && y < 3 ? (z === 8 ? 2 : 1) : 0)),
  'placements.csv':
    'id,item,x,y,z,yaw,world\nnear,chair,4.5,1,2.5,0,\nfar,chair,10.5,1,2.5,0,\nrug,rug,10.5,1,4.5,0,\ntall,statue,10.5,1,0.5,0,\naway,chair,10.5,1,2.5,0,nether\n',
  'Nexo/mechanics.yml': 'furniture:\n  culling:\n    distance: 4..64\n',
  'Nexo/items/hall.yml': `chair:
  Mechanics: {furniture: {hitbox: {barrier: "0,0,0"}}}
rug:
  Mechanics: {furniture: {}}
statue:
  Pack: {model: hall/statue}
  Mechanics: {furniture: {hitbox: {barrier: "0,0,0"}, properties: {scale: "1,2,1", translation: "0,0.5,0"}}}
`,
  'Nexo/pack/assets/minecraft/models/hall/statue.json': '{"elements": [{"from": [4, 0, 4], "to": [12, 32, 12]}]}',
};

/** Writes files by their paths, and gives a function from such a path to where it lies. */
export function written(files, folder) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return (path) => join(folder, path);
}
