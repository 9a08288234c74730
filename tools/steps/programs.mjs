// The programs that npm and rustup do not bring.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt } from './run.mjs';

/**
 * @param {string[]} names
 * @returns {string | undefined}
 */
export function findOnPath(names) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Where that is allowed.
 * @param {string[]} packages
 * @returns {void}
 */
export function installFromDebian(...packages) {
  const debianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  if (debianRoot && attempt('apt-get', 'update', '-qq')) {
    attempt('apt-get', 'install', '-qq', '--yes', '--no-install-recommends', ...packages);
  }
}
