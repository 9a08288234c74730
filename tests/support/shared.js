import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const DATA = resolve(process.env.CULLERY_SHARED ?? '../shared', 'data');

/** Real files under other licences are kept outside the repository. The tests on them skip where they are absent. */
export const hasRealFiles = existsSync(DATA);

export const realFile = (path) => resolve(DATA, path);
