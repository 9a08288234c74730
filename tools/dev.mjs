// npm run dev: as npm start, and rebuilds when a source file changes. Reload the page to see it.
import { watch } from 'node:fs';
import { bundle, watchBundles } from './steps/bundle.mjs';
import { attempt } from './steps/run.mjs';
import { serve } from './steps/serve.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
await buildWasm('release');
await bundle();
await watchBundles();

// In a process of its own, since a compile error must not end the server.
const rebuild = "await (await import('./tools/steps/wasm.mjs')).buildWasm('release')";
/** @type {NodeJS.Timeout | undefined} */
let pending;
watch('crate', { recursive: true }, () => {
  clearTimeout(pending);
  pending = setTimeout(() => attempt(process.execPath, '--input-type=module', '--eval', rebuild), 200);
});
await serve();
