#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../../package.json';
import { explain } from '../jobs/errors.ts';
import { defineFurniture } from './furniture.ts';
import { defineInspect } from './inspect.ts';
import { defineLod } from './lod.ts';
import { defineMask } from './mask.ts';
import { BAD_INPUT } from './output.ts';
import { definePlant } from './plant.ts';
import { defineRooms } from './rooms.ts';
import { defineServe } from './serve.ts';

const program = new Command('cullery').description(description).version(version).exitOverride();
program.addHelpText('after', '\nExit status: 0 done, 1 problems of severity "error" found, 2 bad input or usage.');
for (const define of [defineServe, defineInspect, defineMask, defineRooms, defineFurniture, definePlant, defineLod]) {
  define(program).option('--json', 'print the result as JSON');
}

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own.
  if (!(error instanceof CommanderError)) console.error(`error: ${explain(error)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
}
