// npm test: every check, the quick ones first.
import { installBrowser } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { attempt, beside, run } from './steps/run.mjs';
import { setUp } from './steps/setup.mjs';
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
// Each build has long stretches on one core.
const rustTests = beside('tools/test-rust.mjs');
await buildWasm('release');
run('npx', 'tsc');
await bundle();
await rustTests();
run('npx', 'playwright', 'test', '--grep-invert=@slow');
