// npm run test:release: the checks that are too slow for every change.
import { bundle } from './steps/bundle.mjs';
import { run } from './steps/run.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
await buildWasm('release');
await bundle();
run('npx', 'playwright', 'test', '--config=tests/release');
