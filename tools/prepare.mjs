// Builds the package for `npm pack`, and for an install from a git URL.
import { sep } from 'node:path';

const { npm_command: command = '', npm_config_ignore_scripts: ignoresScripts, INIT_CWD: startedIn } = process.env;

// npm also runs this after a plain install in the checkout, and npm 10 runs it for a pack that ignores scripts.
const isOwnInstall = ['install', 'ci'].includes(command) && `${startedIn}${sep}`.startsWith(process.cwd() + sep);
if (!isOwnInstall && ignoresScripts !== 'true') await import('./build.mjs');
