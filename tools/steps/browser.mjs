import { findOnPath, installFromDebian } from './programs.mjs';
import { run } from './run.mjs';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** Software WebGL, so that every machine draws alike, and no calls home. */
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
];

/** @type {() => string | undefined} */
const findBrowser = () => process.env.CULLERY_BROWSER || findOnPath(NAMES);

/** @type {() => string | undefined} */
export const findFirefox = () => process.env.CULLERY_FIREFOX || findOnPath(['firefox', 'firefox-esr', 'firefox.exe']);

/**
 * On Linux, Firefox has WebGL only with Mesa and a display.
 * @returns {void}
 */
export function installFirefox() {
  if (!findFirefox() || !findOnPath(['Xvfb']))
    installFromDebian('firefox-esr', 'xvfb', 'libegl1', 'libgl1', 'libgl1-mesa-dri');
}

/** @type {() => string | undefined} */
export const findWebKitDriver = () => findOnPath(['WebKitWebDriver']);

/**
 * WebKitGTK, which has Safari's engine.
 * @returns {void}
 */
export function installWebKit() {
  if (!findWebKitDriver())
    installFromDebian('webkit2gtk-driver', 'xvfb', 'libgles2', 'libegl1', 'libgl1-mesa-dri', 'dbus-x11');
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
  installFromDebian('chromium');
  if (!findBrowser()) run('npx', 'playwright', 'install', 'chromium');
}
