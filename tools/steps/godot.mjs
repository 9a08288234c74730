// Godot 4 and Godot 3, for the tests of the exports.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findOnPath } from './programs.mjs';
import { attempt } from './run.mjs';

const FOLDER = resolve(process.env.CARGO_TARGET_DIR ?? 'target', 'godot');
const LIBRARIES = join(FOLDER, 'usr/lib/x86_64-linux-gnu');
/** Mesa is for drawing under Xvfb. */
const PACKAGES = ['godot', 'godot3-server', 'libgl1', 'libgl1-mesa-dri', 'libglx-mesa0', 'libegl1'];

/**
 * The command line that starts Godot of a major version, if there is one.
 * @param {3 | 4} version
 * @returns {string[] | undefined}
 */
export function findGodot(version) {
  const name = version === 4 ? 'godot' : 'godot3-server';
  const own = process.env[`CULLERY_GODOT${version}`] || findOnPath([name, `${name}.exe`]);
  if (own) return [own];
  const program = join(FOLDER, 'usr/bin', name);
  // It was built against a newer C library than the system's, so it is started by that library's own loader.
  const loader = [join(LIBRARIES, 'ld-linux-x86-64.so.2'), '--library-path', `${LIBRARIES}:${LIBRARIES}/pulseaudio`];
  return existsSync(program) ? [...loader, program] : undefined;
}

/**
 * On Debian, unpacks both from Debian unstable into the build's folder. Nothing is installed on the system.
 * @returns {void}
 */
export function installGodot() {
  if (findGodot(4) && findGodot(3)) return;
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  if (!existsSync(keyring) || process.arch !== 'x64' || !unpack(keyring)) {
    console.warn('The tests in Godot will be skipped. Put it on PATH, or set CULLERY_GODOT4 and CULLERY_GODOT3.');
  }
}

/**
 * @param {string} keyring
 * @returns {boolean}
 */
function unpack(keyring) {
  const work = `${FOLDER}-download`;
  rmSync(work, { recursive: true, force: true });
  for (const folder of ['lists/partial', 'archives/partial']) mkdirSync(join(work, folder), { recursive: true });
  const listing = ['indextargets', '--no-release-info', '--format', '$(REPO_URI)'];
  const mirrors = execFileSync('apt-get', listing, { encoding: 'utf8' }).split('\n');
  const mirror = mirrors.find((address) => address.endsWith('/debian/'));
  if (!mirror) return false;
  writeFileSync(join(work, 'unstable.list'), `deb [signed-by=${keyring}] ${mirror} unstable main\n`);
  const settings = {
    'Dir::Etc::SourceList': join(work, 'unstable.list'),
    'Dir::Etc::SourceParts': '-',
    'Dir::State::Lists': join(work, 'lists'),
    // With no package counted as installed, every library comes along.
    'Dir::State::Status': '/dev/null',
    'Dir::Cache': work,
    'Debug::NoLocking': 'true',
  };
  /** @type {(...args: string[]) => boolean} */
  const apt = (...args) =>
    attempt('apt-get', '-qq', ...Object.entries(settings).map((pair) => `-o${pair.join('=')}`), ...args);
  const extract = ['-exec', 'dpkg-deb', '--extract', '{}', join(work, 'root'), ';'];
  const isUnpacked =
    apt('update') &&
    apt('install', '--download-only', '--no-install-recommends', ...PACKAGES) &&
    attempt('find', join(work, 'archives'), '-name', '*.deb', ...extract);
  if (isUnpacked) renameSync(join(work, 'root'), FOLDER);
  rmSync(work, { recursive: true });
  return isUnpacked;
}
