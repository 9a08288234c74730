// npm test: every check, the quick ones first.
import { installBrowser } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { attempt, run } from './steps/run.mjs';
import { setUp, WASM_TARGET } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
installBrowser();
for (const [command, component] of [
  ['fmt', 'rustfmt'],
  ['clippy', 'clippy'],
]) {
  if (!attempt('cargo', command, '--version')) run('rustup', 'component', 'add', component);
}

run('cargo', 'fmt', '--check');
run('npx', 'biome', 'ci', '--error-on-warnings');
// All but the one tool is linted as it ships, for wasm. Its bindings are tested from JavaScript, and the rest natively.
const clippy = ['clippy', '--locked', '--all-targets'];
const strictly = ['--', '--deny=warnings'];
/** @type {(...names: string[]) => string[]} */
const excluding = (...names) => ['--workspace', ...names.map((name) => `--exclude=cullery-${name}`)];
run('cargo', ...clippy, '--package=cullery-bindgen', ...strictly);
run('cargo', ...clippy, ...excluding('bindgen'), `--target=${WASM_TARGET}`, ...strictly);
run('cargo', 'test', '--locked', ...excluding('bindgen', 'convert', 'engine', 'files', 'workspaces'));

await buildWasm('release');
run('npx', 'tsc');
await bundle();
run('npx', 'playwright', 'test', '--grep-invert=@slow');
