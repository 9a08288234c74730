// npm run test:release [-- FILE...]: the checks that are too slow for every change.
import { installBrowser, installFirefox, installWebKit } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { installGodot } from './steps/godot.mjs';
import { findOnPath, installFromDebian } from './steps/programs.mjs';
import { run } from './steps/run.mjs';
import { setUp } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

setUp();
installBrowser();
installGodot();
if (!findOnPath(['xauth'])) installFromDebian('xauth');
installFirefox();
installWebKit();
if (!findOnPath(['blender', 'blender.exe'])) installFromDebian('blender', 'python3-numpy');
if (process.argv.length === 2) run('cargo', 'package', '--locked', '--allow-dirty', '--package=cullery-core');
await buildWasm('release');
await bundle();
if (process.argv.length === 2) run('npx', 'playwright', 'test', '--grep=@slow');
run('npx', 'playwright', 'test', '--config=tests/release', ...process.argv.slice(2));
