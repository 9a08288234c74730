// What people type, and what a link carries.
import { expect, test } from '@playwright/test';
import { pairsIn, quote } from '../../web/src/element/syntax.ts';
import { parseNumber } from '../../web/src/jobs/numbers.ts';
import { applyPatch, makePatch } from '../../web/src/jobs/patch.ts';
import { cullery } from '../support/command.js';
import { seeded } from '../support/random.js';

test('a number is read as each country writes it, and other text is not read', () => {
  for (const locale of ['en-GB', 'en-US', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE']) {
    for (const number of [0.125, 2.5, -17.25, 2000.5, 1234567])
      expect(parseNumber(number.toLocaleString(locale))).toBe(number);
  }
  expect(['2,000', '2 000 m', '12,500', '1e3', '.5', '0,125'].map((text) => parseNumber(text, 'm'))).toEqual([
    2000, 2000, 12500, 1000, 0.5, 0.125,
  ]);
  for (const text of ['', 'm', '2 km', '1,2,3', '2 0', '0x10', '1e999', 'Infinity'])
    expect(parseNumber(text, 'm')).toBeUndefined();
});

test('the command refuses a comma that could mean either', () => {
  for (const flags of [
    ['--size', '2,000'],
    ['--height-range', '0;2,000'],
    ['--height-range', '2,000'],
  ]) {
    expect(cullery('plant', 'any.asc', '-o', 'any.csv', ...flags).stderr).toContain(`'${flags[1]}' is invalid`);
  }
});

test("any name survives in a viewer's settings", () => {
  const random = seeded(1);
  for (let round = 0; round < 500; round++) {
    const name = Array.from({ length: 1 + random.below(6) }, () => random.among([...'ab ;:,="\\\n'])).join('');
    expect(pairsIn(`xray; player: ${quote(name)}; wind: 3`)).toEqual([
      ['xray', 'on'],
      ['player', name],
      ['wind', '3'],
    ]);
  }
});

test('a patch turns any JSON into any other, and leaves out what stays', () => {
  const random = seeded(2);
  const json = (depth) => {
    const entries = () => Array.from({ length: random.below(4) }, () => [random.among([...'abc']), json(depth - 1)]);
    const kinds = [
      () => random.among([null, 0, 1, 'x']),
      () => entries().map(([, each]) => each),
      () => Object.fromEntries(entries()),
    ];
    return (depth === 0 ? kinds[0] : random.among(kinds))();
  };
  for (let round = 0; round < 2000; round++) {
    const before = json(3);
    const after = json(3);
    expect(applyPatch(before, JSON.parse(JSON.stringify(makePatch(before, after))))).toEqual(after);
  }
  const pieces = Array.from({ length: 1000 }, (_, id) => ({ id }));
  expect(JSON.stringify(makePatch({ pieces }, { pieces: pieces.toSpliced(500, 1) })).length).toBeLessThan(80);
  expect(() => applyPatch([1, 2, 3], makePatch([1, 2], [1, 5]))).toThrow('does not fit');
});
