// Heightmaps that GDAL wrote, against what GDAL reads from them. tests/fixtures/gdal/make.py makes both.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson } from '../../support/command.js';

const fixture = (name) => `tests/fixtures/gdal/${name}`;
const EXPECTED = JSON.parse(readFileSync(fixture('expected.json')));
const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));

/** The heights at the corners of an R16 export, whose first row is the northern one. The lowest and the highest are among them. */
function cornersOf(path, min, max) {
  const output = test.info().outputPath('out.r16');
  culleryJson('plant', path, '-o', output, '--resample', '33');
  const samples = readFileSync(output);
  const corners = [0, 32, 33 * 32, 33 * 33 - 1].map((at) => samples.readUInt16LE(2 * at));
  const low = Math.min(...corners);
  const high = Math.max(...corners);
  return corners.map((sample) => min + ((max - min) * (sample - low)) / (high - low));
}

for (const [name, expected] of Object.entries(EXPECTED)) {
  test(`${name} is read as GDAL reads it`, () => {
    const { min, max, noData, size } = culleryJson('inspect', fixture(name));
    expect([min, max, noData]).toEqual([...near(expected.range, 2), expected.noData]);
    expect(size.map((side, axis) => side / expected.size[axis])).toEqual(near([1, 1], 2));
    expect(cornersOf(fixture(name), min, max)).toEqual(near(expected.corners, 1));
  });
}

test('heights of no stated unit on a map in feet are feet, with a warning', () => {
  const { min, max, problems } = culleryJson('inspect', fixture('map-in-feet.tif'));
  expect([min, max]).toEqual(near(EXPECTED['feet.tif'].range, 2));
  expect(problems).toMatchObject([{ code: 'assumed-feet', severity: 'warning' }]);
});

test('a void that is not declared is no pit', () => {
  const found = culleryJson('inspect', fixture('undeclared-void.tif'));
  expect(found).toMatchObject({ min: 400, noData: 2, problems: [{ code: 'assumed-no-data' }] });
});

test('a colour picture is refused until it is told how to be read', () => {
  expect(cullery('inspect', fixture('photograph.tif'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is in colour'),
  });
  expect(culleryJson('inspect', fixture('photograph.tif'), '--encoding', 'grey').max).toBe(220);
});

test('voids in a mask are not taken for ground', () => {
  expect(cullery('inspect', fixture('masked.tif')).stderr).toContain('marks its voids with a mask');
});
