import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

// Every script works from the top of the checkout, wherever it was started.
process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

/**
 * Runs a command with its output on stderr, which leaves stdout to the script's own result.
 * @param {string} command
 * @param {string[]} args
 * @returns {boolean} Whether it succeeded.
 */
export function attempt(command, ...args) {
  console.error(`\n> ${[command, ...args].join(' ')}`);
  // On Windows these two are batch files, which only a shell can start.
  const shell = process.platform === 'win32' && ['npm', 'npx'].includes(command);
  const { status, error } = spawnSync(command, args, { stdio: ['inherit', 2, 2], shell });
  if (error) console.error(`${command} could not be started: ${error.message}`);
  return status === 0;
}

/**
 * Runs a command, and ends the script if it fails.
 * @param {string} command
 * @param {string[]} args
 * @returns {void}
 */
export function run(command, ...args) {
  if (!attempt(command, ...args)) process.exit(1);
}
