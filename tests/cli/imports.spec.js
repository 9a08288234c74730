// The check that `npm test` runs on the project's own folders.
import { expect, test } from '@playwright/test';
import { cyclesIn, rustGraph, typescriptGraph } from '../../tools/steps/imports.mjs';

const cycles = (graphOf, files) => cyclesIn(graphOf(new Map(Object.entries(files))));

test('a cycle between TypeScript folders is found, through types and lazy imports too', () => {
  const files = { 'src/a/x.ts': "import type { Y } from '../b/y.ts';", 'src/b/y.ts': "import('./c/z.ts')" };
  expect(cycles(typescriptGraph, files)).toEqual([]);
  expect(cycles(typescriptGraph, { ...files, 'src/b/c/z.ts': "export * from '../../a/x.ts';" })).toHaveLength(3);
});

test('a cycle between Rust folders is found, and a child may use its parent', () => {
  const files = {
    'c/src/lib.rs': 'mod a; mod b; pub use a::A;',
    'c/src/a/mod.rs': 'mod inner; use crate::{Error, b::{self, B}};',
    'c/src/a/inner.rs': 'use super::A; // crate::b is no import here.',
    'c/src/b/mod.rs': 'use crate::Error;',
  };
  expect(cycles(rustGraph, files)).toEqual([]);
  for (const back of ['use super::super::a::A;', 'fn f() { crate::a::g() }', 'use crate::{\n  a as other,\n};']) {
    expect(cycles(rustGraph, { ...files, 'c/src/b/deep.rs': back }), back).toHaveLength(2);
  }
});
