// npm run bench [-- --json PART...]: measures the package as it ships.
import { spawnSync } from 'node:child_process';
import { installBrowser } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
installBrowser();
await buildWasm('dist');
await bundle();
const args = ['tests/bench/main.js', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
