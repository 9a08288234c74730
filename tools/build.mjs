// npm run build: the package as it ships.
import { bundle } from './steps/bundle.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
await buildWasm('dist');
await bundle();
