// npm run bench [-- --json PART...]: measures the package as it ships.
import { spawnSync } from 'node:child_process';
import { installBrowser } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { BINDINGS } from './steps/registry.mjs';
import { run } from './steps/run.mjs';
import { setUp, WASM_TARGET } from './steps/setup.mjs';
import { bind, buildWasm } from './steps/wasm.mjs';

/**
 * Builds crate/bench as a jobs module is built, but beside its bindings, so that it never ships.
 * @returns {void}
 */
function buildBenchModule() {
  run('cargo', 'build', '--locked', '--profile=dist', `--target=${WASM_TARGET}`, '--package=cullery-bench');
  bind('dist', 'cullery_bench', 'bench', BINDINGS);
  const path = `${BINDINGS}/bench.wasm`;
  const options = ['-O3', '--low-memory-unused', '--zero-filled-memory'];
  run('node', 'node_modules/binaryen/bin/wasm-opt', ...options, path, '-o', path);
}

setUp();
installBrowser();
await buildWasm('dist');
buildBenchModule();
await bundle();
const args = ['tests/bench/main.js', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
