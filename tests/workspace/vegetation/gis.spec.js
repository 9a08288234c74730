// Terrains that are on a map: tiles, large files, clearings, and the exports in their own coordinates.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { unzipSync, zipSync } from 'fflate';
import { plantTerrain } from '../../../pkg/api.node.js';
import { cullery, culleryJson } from '../../support/command.js';
import { test } from '../../support/studio.js';

const at = (name) => test.info().outputPath(name);
const fixture = (name) => `tests/fixtures/gdal/${name}`;
const EXPECTED = JSON.parse(readFileSync(fixture('expected.json')));
const near = (numbers, digits) => numbers.map((number) => expect.closeTo(number, digits));

function write(name, content) {
  writeFileSync(
    at(name),
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
  );
  return at(name);
}

const biomeOf = (spacing) =>
  write('biome.json', {
    species: [{ name: '=Stone', form: 'rock', spacing, footprint: 0, baseRadius: 0, density: 1, rules: {} }],
  });
const feature = (type, coordinates, properties) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
const collection = (...features) => ({ type: 'FeatureCollection', features });

function pointsOf(terrains, spacing, ...flags) {
  culleryJson('plant', ...[terrains].flat(), '--biome', biomeOf(spacing), '-o', at('out.geojson'), ...flags);
  const { crs, features } = JSON.parse(readFileSync(at('out.geojson'), 'utf8'));
  return Object.assign(
    features.map(({ geometry }) => geometry.coordinates),
    { crs: crs?.properties.name },
  );
}

function hgt(height, side = 121) {
  const bytes = Buffer.alloc(2 * side * side);
  for (let index = 0; index < side * side; index++)
    bytes.writeInt16BE(height((index % side) / (side - 1), Math.floor(index / side) / (side - 1)), 2 * index);
  return bytes;
}

test('plants lie where GDAL puts the samples, however the file is turned', () => {
  for (const name of [
    'plain.tif',
    'points.tif',
    'south-up.tif',
    'east-left.tif',
    'turned.tif',
    'feet.tif',
    'mercator.asc',
  ]) {
    const { ends, corners, size } = EXPECTED[name];
    const points = pointsOf(fixture(name), size[0] / 150);
    const span = ends[2] - ends[0];
    const distanceTo = ([x, y], corner) =>
      Math.hypot(x - ends[corner % 2 ? 2 : 0], y - ends[corner < 2 ? 1 : 3]) / span;
    for (const [corner, height] of corners.entries()) {
      const nearest = points.reduce((best, point) =>
        distanceTo(point, corner) < distanceTo(best, corner) ? point : best,
      );
      expect(distanceTo(nearest, corner), name).toBeLessThan(0.015);
      expect(Math.abs(nearest[2] - height), name).toBeLessThan(6);
    }
  }
  expect(pointsOf(fixture('plain.tif'), 20).crs).toBe('urn:ogc:def:crs:EPSG::32632');
});

test('the CSV for a GIS has the same points, and a map as a GeoTIFF opens in the same place', () => {
  const points = pointsOf(fixture('points.tif'), 20);
  const run = (name, kind) =>
    culleryJson('plant', fixture('points.tif'), '--biome', at('biome.json'), '-o', at(name), '--as', kind);
  run('out.csv', 'gis-csv');
  const rows = readFileSync(at('out.csv'), 'utf8').trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(',').slice(0, 4))).toEqual(
    points.map((point) => ["'=Stone", ...point.map(String)]),
  );
  run('out.zip', 'gis-maps');
  const again = pointsOf(write('height.tif', unzipSync(readFileSync(at('out.zip')))['height.tif']), 20);
  expect([again.crs, ...again]).toEqual([points.crs, ...points.map((point) => near(point, 1))]);
});

test('SRTM tiles open zipped or not, and neighbours are joined', async () => {
  const west = write(
    'N46E007.hgt',
    hgt((east, south) => 500 + 600 * east + 120 * south),
  );
  const east = write(
    'N46E008.SRTMGL1.hgt.zip',
    zipSync({ 'n46e008.hgt': hgt((east, south) => 1100 + 600 * east + 120 * south) }),
  );
  expect(culleryJson('inspect', east)).toMatchObject({
    width: 121,
    min: 1100,
    max: 1820,
    size: near([76_542, 111_195], -1),
  });
  const points = pointsOf([east, west], 500);
  const misfits = points.filter(([x, y, height]) => Math.abs(500 + 600 * (x - 7) + 120 * (47 - y) - height) > 1);
  expect([points.crs, misfits, points.some(([x]) => x < 7.1), points.some(([x]) => x > 8.9)]).toEqual([
    'urn:ogc:def:crs:EPSG::4326',
    [],
    true,
    true,
  ]);
  const planted = await plantTerrain(east, { tiles: [west], biome: at('biome.json') });
  expect(planted.species[0].plants.length / 8).toBe(points.length);
});

test('no plant stands in a polygon or within half the width of a line, and the rest stay', () => {
  const road = feature(
    'LineString',
    [
      [499_000, 5_199_950],
      [501_000, 5_199_950],
    ],
    { Width: '12 m' },
  );
  const ring = [
    [20, 10],
    [60, 10],
    [60, 30],
    [20, 30],
    [20, 10],
  ].map(([x, y]) => [500_000 + x, 5_200_000 - y]);
  const distance = ([x, y]) =>
    Math.min(Math.abs(y - 5_199_950) - 6, Math.max(Math.abs(x - 500_040) - 20, Math.abs(y - 5_199_980) - 10));
  const all = pointsOf(fixture('plain.tif'), 2);
  const left = pointsOf(
    fixture('plain.tif'),
    2,
    '--clear',
    write('a.geojson', road),
    '--clear',
    write('b.geojson', collection(feature('Polygon', [ring]))),
  );
  const within = (points, from, to) => points.filter((point) => distance(point) > from && distance(point) <= to);
  expect([within(all, -99, 0).length > 100, within(left, -99, 0)]).toEqual([true, []]);
  expect(within(left, 2, 999)).toEqual(within(all, 2, 999));
  expect(within(left, 0, 2).length / within(all, 0, 2).length).toBeCloseTo(0.5, 0.5);
});

test('a terrain on no map is cleared by its x and z, from either origin', () => {
  const flat = write('flat.r8', new Uint8Array(41 * 41).fill(9));
  const spot = write('spot.geojson', feature('Point', [10, 15], { width: 8 }));
  for (const origin of ['centre', 'corner']) {
    const points = pointsOf(flat, 1, '--size', '40', '--height-range', '0,1', '--origin', origin, '--clear', spot);
    const nearest = Math.min(...points.map(([x, z]) => Math.hypot(x - 10, z - 15)));
    expect([nearest > 4, nearest < 5.5]).toEqual([true, true]);
  }
});

test('GeoJSON that cannot be used is refused with the cause', () => {
  const refusal = (content) =>
    cullery('plant', fixture('plain.tif'), '-o', at('out.csv'), '--clear', write('bad.geojson', content)).stderr;
  expect(refusal(feature('Point', [9.1, 46.9]))).toMatch(
    /bad.geojson lies off the terrain.*500005, 5199995.*coordinate system/,
  );
  expect(refusal(feature('Point', [500_020, 5_199_950], { width: 'wide' }))).toMatch(/"wide" for a width/);
  expect(refusal(feature('LineString', [1, 2]))).toMatch(/not two numbers/);
  expect(refusal(collection())).toMatch(/no polygon, line or point/);
});

test('the studio joins dropped tiles, clears a dropped road, and keeps both in its project', async ({
  studio,
  page,
}) => {
  const tiles = ['N46E007', 'N46E008'].map((name) =>
    write(
      `${name}.hgt`,
      hgt((_, south) => 500 + 120 * south),
    ),
  );
  await studio.drop(...tiles);
  await expect(studio.name).toHaveText('N46E007.hgt');
  await expect(page.getByText(/241 × 121 samples/)).toBeVisible();
  await studio.drop(
    write(
      'roads.geojson',
      feature(
        'LineString',
        [
          [7, 46.5],
          [9, 46.5],
        ],
        { width: 9000 },
      ),
    ),
  );
  await expect(studio.button('Remove roads.geojson')).toBeVisible();
  const project = await studio.download('Save');
  culleryJson('plant', write('saved.cullery', readFileSync(project)), '-o', at('out.geojson'));
  const points = JSON.parse(readFileSync(at('out.geojson'), 'utf8')).features.map(
    ({ geometry }) => geometry.coordinates,
  );
  expect([points.some(([x]) => x > 8.9), points.some(([, y]) => Math.abs(y - 46.5) < 0.04)]).toEqual([true, false]);
  await studio.button('Undo').click();
  await expect(studio.button('Remove roads.geojson')).toBeHidden();
});

test('the studio offers to crop a heightmap that is too large', async ({ studio, page }) => {
  const rows = Array.from({ length: 300 }, (_, row) =>
    Array.from({ length: 4500 }, (_, column) => ((column >> 6) + (row >> 4)) % 40).join(' '),
  );
  await studio.drop(write('strip.asc', `ncols 4500\nnrows 300\ncellsize 2\n${rows.join('\n')}\n`));
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('downsampled by 2, at 2,250 × 150');
  const { x, y, width, height } = await dialog.locator('canvas').boundingBox();
  await page.mouse.move(x + width / 4, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height + 9, { steps: 3 });
  await page.mouse.up();
  await expect(dialog).toContainText(/in full detail, at 1,1\d\d × 2\d\d/);
  await dialog.getByRole('button', { name: 'Open' }).click();
  await expect(page.getByText(/1,1\d\d × 2\d\d samples over 2,2\d\d/)).toBeVisible();
});
