import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { run } from './run.mjs';
import { WASM_TARGET } from './setup.mjs';

const MODULES = ['engine', 'files'];
const BINDINGS = 'web/src/generated';

/**
 * Builds the wasm modules into pkg/, and their bindings beside the TypeScript.
 * @param {'release' | 'dist'} profile `dist` adds LTO and wasm-opt, which take minutes.
 * @returns {void}
 */
export function buildWasm(profile) {
  const packages = MODULES.map((name) => `--package=cullery-${name}`);
  run('cargo', 'build', '--locked', `--profile=${profile}`, `--target=${WASM_TARGET}`, ...packages);
  mkdirSync('pkg', { recursive: true });
  for (const name of MODULES) {
    const built = join(process.env.CARGO_TARGET_DIR ?? 'target', WASM_TARGET, profile, `cullery_${name}.wasm`);
    const shipped = `pkg/${name}.wasm`;
    run('cargo', 'run', '--quiet', '--locked', '--package=cullery-bindgen', built, name, BINDINGS);
    renameSync(`${BINDINGS}/${name}_bg.wasm`, shipped);
    if (profile === 'dist') run('npx', 'wasm-opt', '-O3', '--strip-debug', shipped, '-o', shipped);
  }
}
