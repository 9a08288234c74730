// npm run bench [-- --json PART...]: measures the package as it ships.
import { spawnSync } from 'node:child_process';
import { installBrowser } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { BINDINGS } from './steps/registry.mjs';
import { run } from './steps/run.mjs';
import { setUp, WASM_TARGET } from './steps/setup.mjs';
import { bind, buildWasm, optimise } from './steps/wasm.mjs';

/**
 * Builds crate/bench as a jobs module is built, but beside its bindings, so that it never ships.
 * @returns {Promise<void>}
 */
async function buildBenchModule() {
  run('cargo', 'build', '--locked', '--profile=dist', `--target=${WASM_TARGET}`, '--package=cullery-bench');
  bind('dist', 'cullery_bench', 'bench', BINDINGS);
  await optimise('bench', BINDINGS);
}

setUp();
installBrowser();
await buildWasm('dist');
await buildBenchModule();
await bundle();
const args = ['tests/bench/main.js', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
