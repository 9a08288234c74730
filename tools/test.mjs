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
const clippy = ['clippy', '--locked', '--workspace'];
run('cargo', ...clippy, '--all-targets', '--', '--deny=warnings');
run(
  'cargo',
  ...clippy,
  '--exclude=cullery-bindgen',
  '--all-targets',
  `--target=${WASM_TARGET}`,
  '--',
  '--deny=warnings',
);
run('cargo', 'test', '--locked', '--workspace', '--exclude=cullery-bindgen');

await buildWasm('release');
run('npx', 'tsc');
await bundle();
run('npx', 'playwright', 'test', '--grep-invert=@slow');
