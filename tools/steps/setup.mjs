// Nothing here may import an npm package: this is what installs them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { findOnPath, installFromDebian } from './programs.mjs';
import { run } from './run.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';
const INSTALLED_LOCK = 'node_modules/.installed-lock.json';

/**
 * Installs what a build needs beyond Node and rustup. Quick when it is all there.
 * @returns {void}
 */
export function setUp() {
  const lock = readFileSync('package-lock.json', 'utf8');
  if (!existsSync(INSTALLED_LOCK) || readFileSync(INSTALLED_LOCK, 'utf8') !== lock) {
    run('npm', 'ci', '--global=false', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund');
    writeFileSync(INSTALLED_LOCK, lock);
  }
  run('rustup', '--quiet', 'target', 'add', WASM_TARGET);
  setUpClang();
}

/**
 * Cargo compiles ufbx, which is C, with a clang that has the wasm target. Apple's has not, but Homebrew's has.
 * @returns {void}
 */
function setUpClang() {
  const homebrew = ['/opt/homebrew', '/usr/local'].map((prefix) => `${prefix}/opt/llvm/bin/clang`);
  /** @type {(path?: string) => boolean} */
  const targetsWasm = (path) => !!path && `${spawnSync(path, ['--print-targets']).stdout}`.includes('wasm32');
  const find = () => [findOnPath(['clang', 'clang.exe']), ...homebrew].find(targetsWasm);
  if (process.env.CC_wasm32_unknown_unknown) return;
  if (!find()) installFromDebian('clang');
  const clang = find();
  if (!clang) {
    console.error(
      'The FBX reader needs clang. Run “sudo apt install clang”, “brew install llvm” or “winget install LLVM.LLVM”.',
    );
    process.exit(1);
  }
  process.env.CC_wasm32_unknown_unknown = clang;
}
