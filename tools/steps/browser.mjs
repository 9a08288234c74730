import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, run } from './run.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** Software WebGL, so that every machine draws alike, and no calls home. */
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
];

/** @returns {string | undefined} */
function findBrowser() {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CULLERY_BROWSER || onPath.find(existsSync);
}

/**
 * How Playwright starts the browser. With none on PATH or in CULLERY_BROWSER, it uses its own.
 * @returns {import('@playwright/test').LaunchOptions}
 */
export function launchOptions() {
  return { executablePath: findBrowser(), args: FLAGS };
}

/**
 * Installs Chromium unless there is one: Debian's where that is allowed, else Playwright's.
 * @returns {void}
 */
export function installBrowser() {
  if (findBrowser()) return;
  const debianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  if (debianRoot && attempt('apt-get', 'update', '-qq')) {
    attempt('apt-get', 'install', '-qq', '--yes', '--no-install-recommends', 'chromium');
  }
  if (!findBrowser()) run('npx', 'playwright', 'install', 'chromium');
}
