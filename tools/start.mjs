// npm start [-- --port N]
import { bundle } from './steps/bundle.mjs';
import { serve } from './steps/serve.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
await buildWasm('release');
await bundle();
await serve();
