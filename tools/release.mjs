// npm run test:release [-- FILE...]: the checks that are too slow for every change.
import { installBrowser, installFirefox } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { run } from './steps/run.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
installBrowser();
installFirefox();
await buildWasm('release');
await bundle();
run('npx', 'playwright', 'test', '--config=tests/release', ...process.argv.slice(2));
