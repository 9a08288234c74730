// Nothing here may import an npm package: this is what installs them.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { run } from './run.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const INSTALLED_LOCK = 'node_modules/.installed-lock.json';

/**
 * Installs what a build needs beyond Node and rustup. Quick when it is all there.
 * @returns {void}
 */
export function setUp() {
  const lock = readFileSync('package-lock.json', 'utf8');
  if (!existsSync(INSTALLED_LOCK) || readFileSync(INSTALLED_LOCK, 'utf8') !== lock) {
    run('npm', 'ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
    writeFileSync(INSTALLED_LOCK, lock);
  }
  run('rustup', '--quiet', 'target', 'add', WASM_TARGET);
}
