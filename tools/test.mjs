// npm test [-- WORKSPACE]: every check, the quick ones first. With a workspace, only its own tests run.
import { existsSync } from 'node:fs';
import { installBrowser } from './steps/browser.mjs';
import { bundle } from './steps/bundle.mjs';
import { installGodot } from './steps/godot.mjs';
import { checkImports } from './steps/imports.mjs';
import { WORKSPACES, writeRegistry } from './steps/registry.mjs';
import { attempt, run } from './steps/run.mjs';
import { setUp, WASM_TARGET } from './steps/setup.mjs';
import { buildWasm } from './steps/wasm.mjs';

const [workspace] = process.argv.slice(2);
if (workspace && !WORKSPACES.includes(workspace)) {
  throw new Error(`There is no workspace “${workspace}”. Use ${WORKSPACES.join(', ')}.`);
}

setUp();
installBrowser();
installGodot();
for (const [command, component] of [
  ['fmt', 'rustfmt'],
  ['clippy', 'clippy'],
]) {
  if (!attempt('cargo', command, '--version')) run('rustup', 'component', 'add', component);
}

run('cargo', 'fmt', '--check');
run('npx', 'biome', 'ci', '--error-on-warnings');
writeRegistry();
checkImports();

// All but the one tool is linted as it ships, for wasm. Its bindings are tested from JavaScript, and the rest natively.
const clippy = ['clippy', '--locked', '--all-targets'];
const strictly = ['--', '--deny=warnings'];
/** @type {(...names: string[]) => string[]} */
const excluding = (...names) => ['--workspace', ...names.map((name) => `--exclude=cullery-${name}`)];
run('cargo', ...clippy, '--package=cullery-bindgen', ...strictly);
run('cargo', ...clippy, ...excluding('bindgen'), '--all-features', `--target=${WASM_TARGET}`, ...strictly);
// A game takes only the systems that it needs.
for (const system of WORKSPACES.filter((id) => existsSync(`crate/core/src/${id}`) && (workspace ?? id) === id)) {
  run(
    'cargo',
    'clippy',
    '--locked',
    '--package=cullery-core',
    '--no-default-features',
    `--features=${system}`,
    ...strictly,
  );
}
// A workspace's tests are picked by their name. Picking its package would give the dependencies other features, and build them again.
const native = excluding('bench', 'bindgen', 'bindings', 'convert', 'files', 'runtime');
run('cargo', 'test', '--locked', ...native, ...(workspace ? [`--test=${workspace}`] : []));

await buildWasm('release');
run('npx', 'tsc');
await bundle();
run('npx', 'playwright', 'test', '--grep-invert=@slow', ...(workspace ? [`tests/workspace/${workspace}/`] : []));
