import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { unzipSync, zipSync } from 'fflate';
import { HALL, written } from '../../support/builds.js';
import { cullery, culleryJson } from '../../support/command.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

function hall(changes = {}) {
  const at = written({ ...HALL, ...changes }, test.info().outputPath());
  return [at, ['furniture', at('hall.schem'), '--placements', at('placements.csv'), '--eye', '2.5,2.62,2.5']];
}

test('the real builds have their sizes and their counts of blocks', () => {
  test.skip(!hasRealFiles);
  for (const [name, expected] of Object.entries(JSON.parse(readFileSync(realFile('builds/expected.json')))))
    expect(culleryJson('inspect', realFile(`builds/${name}`)), name).toMatchObject(expected);
});

test('the verdicts are the same from item files and from the whole folder', () => {
  const [at, args] = hall();
  const { furniture, problems } = culleryJson(...args, '--items', at('Nexo'));
  expect(furniture).toEqual([
    { id: 'near', item: 'chair', shown: true, reason: 'too-near' },
    { id: 'far', item: 'chair', shown: false, reason: 'occluded' },
    { id: 'rug', item: 'rug', shown: true, reason: 'no-size' },
    { id: 'tall', item: 'statue', shown: false, reason: 'occluded' },
    { id: 'away', item: 'chair', shown: true, reason: 'other-world' },
  ]);
  expect(problems.map(({ code, subjects }) => [code, ...subjects].join(' '))).toEqual([
    'no-size rug',
    'outgrows-box statue',
    'no-model chair rug',
  ]);
  const files = ['--items', at('Nexo/items/hall.yml'), '--config', at('Nexo/mechanics.yml')];
  expect(culleryJson(...args, ...files).furniture).toEqual(furniture);
  expect(cullery(...args, ...files, '--world', 'nether').stdout).toMatch(
    /away +chair +hidden +occluded\n1 of 5 pieces hidden/,
  );
});

test('a mis-cull and a bad value exit with 1, and the verdicts still come', () => {
  const [at, args] = hall({ 'Nexo/mechanics.yml': 'furniture:\n  culling:\n    interval: often\n' });
  const { status, stdout } = cullery(...args, '--items', at('Nexo'), '--check', '--json');
  const { furniture, problems } = JSON.parse(stdout);
  expect([status, furniture.length]).toEqual([1, 5]);
  expect(problems[0].message).toContain('mechanics.yml, line 3: furniture.culling.interval is “often”');
  expect(problems).toContainEqual(expect.objectContaining({ code: 'mis-cull', subjects: ['statue'] }));
});

test('bad input and bad usage exit with 2 and say why', () => {
  const [at, args] = hall({ 'bad.csv': 'id,item,x,y,z,yaw\na,chair,1,up,3,0\n' });
  for (const [more, cause] of [
    [[...args, '--placements', at('bad.csv')], 'bad.csv has an error on line 2: y is “up”'],
    [[...args, '--items', at('absent.yml')], 'absent.yml cannot be read'],
    [[...args, '--eye', '1,2'], 'three numbers'],
    [['furniture', at('bad.csv'), '--eye', '1,2,3'], 'bad.csv is not a build'],
  ]) {
    expect(cullery(...more)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  }
});

test("placements in a world's coordinates are warned of", () => {
  const [at, args] = hall({ 'placements.csv': 'id,item,x,y,z,yaw\nin,chair,3,1,3,0\nout,chair,-1204.5,64,880.5,0\n' });
  const { problems } = culleryJson(...args, '--items', at('Nexo'));
  expect(problems.find(({ code }) => code === 'outside-build').message).toContain('the 1 piece far outside it');
});

test('a check that skipped every piece fails, and one that ran says what it covered', () => {
  const [at, args] = hall();
  const skipped = cullery(...args, '--check');
  expect(skipped).toMatchObject({ status: 1, stdout: expect.stringContaining('error: Nothing was checked') });
  expect(skipped.stdout).not.toContain('No piece is hidden');
  expect(cullery(...args, '--check', '--items', at('Nexo')).stdout).toMatch(
    /Checked 4 pieces from \d+ standing places, and skipped 1 in other worlds/,
  );
});

test('more furniture elsewhere never hides a mis-cull', () => {
  const misCulls = (crowd) => {
    const buried = Array.from(
      { length: crowd },
      (_, index) => `b${index},chair,${index % 16}.5,-40,${index % 9}.5,0,\n`,
    );
    const [at, args] = hall({ 'placements.csv': HALL['placements.csv'] + buried.join('') });
    const { problems } = JSON.parse(cullery(...args.slice(0, 4), '--check', '--items', at('Nexo'), '--json').stdout);
    return problems.filter(({ code, subjects }) => code === 'mis-cull' && subjects[0] === 'statue');
  };
  const alone = misCulls(0);
  expect(alone).toHaveLength(1);
  expect(misCulls(20_000)).toEqual(alone);
});

test('a real region has the blocks of its finished chunks, as a file, a folder and a zip', () => {
  test.skip(!hasRealFiles);
  const region = realFile('world/region/r.0.0.mca');
  const zip = zipSync({
    'world/region/r.0.0.mca': readFileSync(region),
    'world/DIM-1/region/r.0.0.mca': new Uint8Array(),
  });
  const at = written({ 'world.zip': zip }, test.info().outputPath());
  for (const path of [region, realFile('world'), at('world.zip')]) {
    const { kind, blocks, problems } = culleryJson('inspect', path);
    expect([kind, blocks, problems[0].code]).toEqual(['build', 499_827, 'unfinished-chunks']);
  }
  expect(culleryJson('inspect', region, '--area', '31,-64,9,2,-64,0')).toMatchObject({
    size: [30, 1, 10],
    blocks: 300,
  });
  const { problems } = culleryJson('furniture', at('world.zip'), '--area', '4,4,19,19', '--eye', '1,1,1');
  expect(problems.map(({ message }) => message).join()).toContain('from 4, -64, 4 in the world');
  expect(cullery('inspect', at('world.zip'), '--dimension', 'DIM-1').stderr).toContain('has no block');
});

test('--fix writes item files that pass the check, with their other lines as they were', () => {
  const [at, args] = hall();
  const fixed = cullery(...args, '--check', '--items', at('Nexo'), '--fix', at('fixed.zip'));
  expect(fixed).toMatchObject({ status: 1, stdout: expect.stringMatching(/Wrote .*fixed.zip. .* sent to a player/) });
  const files = unzipSync(readFileSync(at('fixed.zip')));
  expect(Object.keys(files)).toEqual(['items/hall.yml']);
  const text = new TextDecoder().decode(files['items/hall.yml']);
  expect(text.replace(/(display_\w+|cullable): [\w.]+, /g, '')).toContain(HALL['Nexo/items/hall.yml'].split('rug:')[1]);
  written(files, at('Nexo'));
  expect(cullery(...args, '--check', '--items', at('Nexo')).stdout).not.toContain('statue is hidden while in sight');
});
