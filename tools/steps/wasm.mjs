import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import {
  BINDINGS,
  RUNTIME_MODULE,
  SHARED_MODULES,
  SMALL_MODULES,
  WORKSPACE_MODULES,
  WORKSPACES,
  writeRegistry,
} from './registry.mjs';
import { writeRelease } from './release.mjs';
import { run } from './run.mjs';
import { WASM_TARGET } from './setup.mjs';

const TARGET = process.env.CARGO_TARGET_DIR ?? 'target';
/** The modules that are crates of their own. */
const CRATES = [...SHARED_MODULES, RUNTIME_MODULE];

/**
 * Builds the wasm modules into pkg/, and beside the TypeScript their bindings and the fields of all settings.
 * @param {'release' | 'dist'} profile `dist` adds LTO and wasm-opt, which take minutes.
 * @returns {Promise<void>}
 */
export async function buildWasm(profile) {
  writeRegistry();
  /** @type {(name: string) => string} */
  const profileOf = (name) => (profile === 'dist' && SMALL_MODULES.includes(name) ? 'small' : profile);
  const packages = [...CRATES, ...WORKSPACES].map((name) => `--package=cullery-${name}`);
  const features = `--features=${WORKSPACES.map((id) => `cullery-${id}/wasm`)}`;
  for (const each of new Set(WORKSPACE_MODULES.map(profileOf))) {
    const bins = WORKSPACE_MODULES.filter((name) => profileOf(name) === each).map((name) => `--bin=${name}`);
    const targets = each === 'small' ? bins : ['--lib', ...bins];
    run(
      'cargo',
      'build',
      '--locked',
      `--profile=${each}`,
      `--target=${WASM_TARGET}`,
      ...packages,
      features,
      ...targets,
    );
  }
  mkdirSync('pkg', { recursive: true });
  const changed = [
    ...CRATES.filter((name) => bind(profile, `cullery_${name}`, name, 'pkg')),
    ...WORKSPACE_MODULES.filter((name) => bind(profileOf(name), name, name, 'pkg')),
  ];
  if (profile === 'dist') await Promise.all(changed.map((name) => optimise(name, 'pkg')));
  for (const name of changed) writeFileSync(stampOf(name), fingerprint(profileOf(name), name));

  const forms = {};
  for (const id of WORKSPACES) {
    const jobs = await import(pathToFileURL(`${BINDINGS}/${id}-jobs.js`).href);
    jobs.initSync({ module: readFileSync(`pkg/${id}-jobs.wasm`) });
    Object.assign(forms, jobs.forms());
  }
  writeFileSync(`${BINDINGS}/forms.json`, JSON.stringify(forms));
  writeRelease();
}

/** @type {(name: string) => string} */
const stampOf = (name) => `${BINDINGS}/${name}.stamp`;

/**
 * A hash of a module as cargo built it and as it lies in pkg/.
 * @param {string} profile
 * @param {string} name
 * @returns {string}
 */
function fingerprint(profile, name) {
  const crate = CRATES.includes(name) ? `cullery_${name}` : name;
  const files = [join(TARGET, WASM_TARGET, profile, `${crate}.wasm`), `pkg/${name}.wasm`].filter(existsSync);
  return files.reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256')).digest('hex');
}

/**
 * Writes a module's bindings, and the module itself into `folder`. Gives false if those were up to date.
 * @param {string} profile
 * @param {string} built The name of cargo's file.
 * @param {string} name
 * @param {string} folder
 * @returns {boolean}
 */
export function bind(profile, built, name, folder) {
  if (existsSync(stampOf(name)) && readFileSync(stampOf(name), 'utf8') === fingerprint(profile, name)) return false;
  const path = join(TARGET, WASM_TARGET, profile, `${built}.wasm`);
  run('cargo', 'run', '--quiet', '--locked', '--package=cullery-bindgen', path, name, BINDINGS);
  renameSync(`${BINDINGS}/${name}_bg.wasm`, `${folder}/${name}.wasm`);
  return true;
}

/**
 * The jobs for speed, and what a first frame waits for, for size. Each run has one thread.
 * @param {string} name
 * @param {string} folder
 * @returns {Promise<unknown>}
 */
export function optimise(name, folder) {
  const path = `${folder}/${name}.wasm`;
  const level = [...WORKSPACES, ...SMALL_MODULES].includes(name) ? '-Oz' : '-O3';
  console.error(`> wasm-opt ${level} ${path}`);
  // Rust keeps the far end of its stack in the lowest memory.
  const assumptions = ['--low-memory-unused', '--zero-filled-memory'];
  const args = [
    level,
    ...assumptions,
    '--strip-debug',
    '--strip-producers',
    '--strip-target-features',
    path,
    '-o',
    path,
  ];
  return promisify(execFile)(process.execPath, ['node_modules/binaryen/bin/wasm-opt', ...args]);
}
