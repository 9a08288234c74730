// A valid file of the wrong kind is read, or is told what it is. It is never called damaged.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { zipSync } from 'three/addons/libs/fflate.module.js';
import { HALL, written } from '../support/builds.js';
import { cullery } from '../support/command.js';
import { io, patched } from '../support/gltf.js';
import { figure } from '../support/models.js';
import { asc } from '../support/terrains.js';

const JPEG = Buffer.from('ffd8ffe000104a46494600010100000100010000ffd9', 'hex');
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

/** With the flag set in both of its headers. */
function encryptedZip() {
  const zip = Buffer.from(zipSync({ 'project.json': Buffer.from('0123456789abcdef') }, { level: 0 }));
  zip[6] |= 1;
  zip[zip.indexOf('PK\x01\x02', 0, 'latin1') + 8] |= 1;
  return zip;
}

function deepExr() {
  const attribute = (name, type, value) =>
    Buffer.concat([Buffer.from(`${name}\0${type}\0`), Buffer.from(Uint32Array.of(value.length).buffer), value]);
  const header = attribute('type', 'string', Buffer.from('deepscanline'));
  return Buffer.concat([Buffer.from('762f310102080000', 'hex'), header, Buffer.alloc(1)]);
}

/** A Draco mesh of 10,000,001 triangles on three points, in sequential encoding. */
const HUGE_DRACO = Buffer.concat([
  Buffer.from([...Buffer.from('DRACO'), 2, 2, 1, 0, 0, 0, 0x81, 0xad, 0xe2, 0x04, 3, 1]),
  Buffer.alloc(3 * 10_000_001, Buffer.from([0, 1, 2])),
]);

function withHugeDraco(glb) {
  const { length } = HUGE_DRACO;
  return patched(glb, (json) => {
    const buffer = json.buffers.push({ byteLength: length, uri: 'huge.bin' }) - 1;
    const bufferView = json.bufferViews.push({ buffer, byteLength: length }) - 1;
    json.meshes[0].primitives[0].extensions = {
      KHR_draco_mesh_compression: { bufferView, attributes: { POSITION: 0 } },
    };
  });
}

test('each is named for what it is', async () => {
  const glb = Buffer.from(await io.writeBinary(figure()));
  const at = written(
    {
      ...HALL,
      'field.asc': asc(17, 17),
      'photo.png': JPEG,
      'deep.exr': deepExr(),
      'locked.cullery': encryptedZip(),
      'bedrock.nbt': Buffer.from('0a000003010061010000000' + '0', 'hex'),
      'wide.gltf': utf16('{"asset": {"version": "2.0"}}'),
      'wide.json': utf16('{"version": 1, "species": []}'),
      'empty.glb': patched(glb, (json) =>
        Object.assign(json, { nodes: [{}], scenes: [{ nodes: [0] }], skins: [], animations: [] }),
      ),
      'huge.glb': withHugeDraco(glb),
      'huge.bin': HUGE_DRACO,
      'heights.r16': Buffer.alloc(17 * 17 * 2, 7),
      'picture.png': PNG.sync.write(new PNG({ width: 2, height: 2 })),
      'cp1252.csv': Buffer.from('id,item,x,y,z,yaw\nst\xfchl,chair,1,1,1,0\n', 'latin1'),
    },
    test.info().outputPath(),
  );
  const plant = (...flags) => ['plant', at('field.asc'), '-o', at('out.csv'), ...flags];
  for (const [args, words] of [
    [['inspect', at('photo.png')], 'is a JPEG image'],
    [plant('--density-mask', at('photo.png')), 'is a JPEG image'],
    [['inspect', at('deep.exr')], 'deep'],
    [['inspect', at('locked.cullery')], 'password'],
    [['inspect', at('bedrock.nbt')], 'Bedrock'],
    [['inspect', at('wide.gltf')], 'UTF-16. Save it again as UTF-8'],
    [plant('--biome', at('wide.json')), 'UTF-16. Save it again as UTF-8'],
    [['lod', at('empty.glb'), '-o', at('out.glb')], 'has no triangles'],
    [plant('--models', at('empty.glb')), 'has no triangles'],
    [plant('--density-mask', at('heights.r16')), 'not a PNG'],
    [plant('--biome', 'alpin'), 'no preset. Those are temperate, alpine, arid'],
    [['rooms', at('empty.glb'), '--cell', 'Hall'], 'plugin'],
    [['inspect', at('huge.glb')], 'is too large: a Draco mesh'],
    [plant('--biome', at('picture.png')), 'is a PNG image'],
    [['furniture', at('hall.schem'), '--placements', at('cp1252.csv'), '--check'], 'line 2 on. Save it again as UTF-8'],
  ]) {
    const { status, stderr } = cullery(...args);
    expect.soft([status, stderr], args.join(' ')).toEqual([2, expect.stringContaining(words)]);
    expect.soft(stderr).not.toMatch(/damaged|cut short/);
  }
});

test('a misspelt key is named with the nearest right one, in each kind of settings file', () => {
  const at = written(
    {
      ...HALL,
      'Nexo/mechanics.yml': 'furniture:\n  culling:\n    pading_width: 1\n  distance: 9..64\n',
      'more.yml': 'lamp:\n  Mechanics: {furniture: {properties: {culable: false}}}\n',
      'header.csv': 'id,iten,x,y,z,yaw\na,chair,1,1,1,0\n',
      'field.asc': asc(17, 17),
      'biome.json': '{"version": 2, "species": [{"name": "Oak", "form": "broadleaf", "hieght": 9}]}',
    },
    test.info().outputPath(),
  );
  const furniture = ['furniture', at('hall.schem'), '--eye', '1,2,1'];
  const { stdout } = cullery(...furniture, '--items', at('Nexo'), at('more.yml'));
  expect(stdout).toMatch(/warning: .*pading_width.*Did you mean “padding_width”/);
  expect(stdout).toMatch(/warning: .*furniture.distance.*belongs under culling/);
  expect(stdout).toMatch(/warning: .*culable.*Did you mean “cullable”/);
  expect(cullery(...furniture, '--placements', at('header.csv')).stderr).toMatch(/iten.*item|item.*iten/);
  const planted = cullery('plant', at('field.asc'), '-o', at('out.csv'), '--biome', at('biome.json'));
  expect(planted.stderr).toContain('Did you mean “height”?');
  expect(() => readFileSync(at('out.csv'))).toThrow();
});
