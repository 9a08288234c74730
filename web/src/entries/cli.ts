#!/usr/bin/env node
import { isMainThread } from 'node:worker_threads';
import { Command, CommanderError } from 'commander';
import { description, version } from '../../../package.json';
import { BAD_INPUT } from '../cli/output.ts';
import { endProgress, wantProgress } from '../cli/progress.ts';
import { defineServe } from '../cli/serve.ts';
import { enableHelpers, serveTasks } from '../cli/threads.ts';
import { explain } from '../jobs/errors.ts';
import { COMMANDS } from '../registry/commands.ts';
import { defineInspect } from './inspect.ts';

if (isMainThread) await main();
else serveTasks(COMMANDS);

async function main(): Promise<void> {
  const program = new Command('cullery').description(description).version(version).exitOverride();
  program.addHelpText('after', '\nExit status: 0 done, 1 problems of severity "error" found, 2 bad input or usage.');
  for (const define of [defineServe, defineInspect, ...Object.values(COMMANDS).map(({ define }) => define)]) {
    const command = define(program).option('--json', 'print the result as JSON');
    if (define === defineServe) continue;
    command
      .option('--progress', 'report progress on stderr, even if that is no terminal')
      .option('--no-progress', 'report none');
  }
  program.hook('preAction', (_, command) => wantProgress(command.opts().progress));

  enableHelpers(COMMANDS);
  try {
    await program.parseAsync();
  } catch (error) {
    endProgress();
    // Commander has printed its own.
    if (!(error instanceof CommanderError)) console.error(`error: ${explain(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : BAD_INPUT;
  }
}
