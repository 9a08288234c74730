import { pathToFileURL } from 'node:url';

/**
 * Runs `cullery serve` with this script's arguments, in this process, so that ending one ends both.
 * @returns {Promise<void>}
 */
export async function serve() {
  process.argv.splice(2, 0, 'serve');
  await import(pathToFileURL('pkg/cli.js').href);
}
