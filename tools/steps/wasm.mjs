import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { run } from './run.mjs';
import { WASM_TARGET } from './setup.mjs';

const LIBRARIES = ['engine', 'files', 'convert'];
export const WORKSPACES = ['body', 'rooms', 'furniture', 'vegetation', 'detail'];
const BINDINGS = 'web/src/generated';

/**
 * Builds the wasm modules into pkg/, and beside the TypeScript their bindings and the fields of all settings.
 * @param {'release' | 'dist'} profile `dist` adds LTO and wasm-opt, which take minutes.
 * @returns {Promise<void>}
 */
export async function buildWasm(profile) {
  const packages = [...LIBRARIES, 'workspaces'].map((name) => `--package=cullery-${name}`);
  run('cargo', 'build', '--locked', `--profile=${profile}`, `--target=${WASM_TARGET}`, ...packages);
  mkdirSync('pkg', { recursive: true });
  for (const name of [...LIBRARIES, ...WORKSPACES]) {
    const file = LIBRARIES.includes(name) ? `cullery_${name}.wasm` : `${name}.wasm`;
    const built = join(process.env.CARGO_TARGET_DIR ?? 'target', WASM_TARGET, profile, file);
    run('cargo', 'run', '--quiet', '--locked', '--package=cullery-bindgen', built, name, BINDINGS);
    renameSync(`${BINDINGS}/${name}_bg.wasm`, `pkg/${name}.wasm`);
  }
  if (profile === 'dist') await Promise.all([...LIBRARIES, ...WORKSPACES].map(optimise));
  const engine = await import(pathToFileURL(`${BINDINGS}/engine.js`).href);
  engine.initSync({ module: readFileSync('pkg/engine.wasm') });
  writeFileSync(`${BINDINGS}/forms.json`, JSON.stringify(engine.forms()));
}

/**
 * The jobs for speed, and what a first frame waits for, for size. Each run has one thread.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
function optimise(name) {
  const path = `pkg/${name}.wasm`;
  const level = LIBRARIES.includes(name) ? '-O3' : '-Oz';
  console.error(`> wasm-opt ${level} ${path}`);
  // Rust keeps the far end of its stack in the lowest memory.
  const assumptions = ['--low-memory-unused', '--zero-filled-memory'];
  const args = [
    level,
    ...assumptions,
    '--strip-debug',
    '--strip-producers',
    '--strip-target-features',
    path,
    '-o',
    path,
  ];
  return promisify(execFile)(process.execPath, ['node_modules/binaryen/bin/wasm-opt', ...args]);
}
