// The manual's demos that take too long in software for every change.
import { LANDSCAPES, runDemos } from '../support/manual.js';
import { test } from '../support/studio.js';

for (const name of LANDSCAPES) {
  test(`the demos of ${name}.md run`, ({ page, server }) => runDemos(page, server.url, name));
}
