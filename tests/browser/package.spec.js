// The package as npm would install it.
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { build, createServer } from 'vite';
import { written } from '../support/builds.js';
import { serveStudio } from '../support/command.js';
import { grid } from '../support/levels.js';
import { snippets } from '../support/manual.js';
import { figure, saved } from '../support/models.js';
import { blue, screenshot } from '../support/pixels.js';
import { serveFolder } from '../support/site.js';
import { Studio } from '../support/studio.js';

const ELEMENT = 'node_modules/cullery/pkg/element.js';
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
let host;
const servers = [];

test.beforeAll(async () => {
  host = mkdtempSync(join(tmpdir(), 'cullery-host-'));
  writeFileSync(join(host, 'package.json'), '{ "type": "module" }');
  const [{ filename }] = JSON.parse(execSync(`npm pack --ignore-scripts --json --pack-destination "${host}"`));
  execSync(`npm install --offline --no-audit --no-fund ./${filename}`, { cwd: host });
  await saved(figure(), join(host, 'figure.glb'));
});

test.afterAll(() => {
  for (const server of servers) server.close();
  rmSync(host, { recursive: true });
});

async function started(starting) {
  servers.push(await starting);
  return servers.at(-1).url;
}

function writePage(name, script) {
  const html = `<!doctype html><script type="module" src="${script}"></script><cullery-viewer src="/figure.glb">`;
  writeFileSync(join(host, name), html);
}

async function expectFigure(page, url) {
  await page.goto(url);
  await expect
    .poll(async () => (await screenshot(page.locator('cullery-viewer'))).find(blue).count)
    .toBeGreaterThan(500);
}

test('in plain HTML, under a strict content security policy', async ({ page }) => {
  writePage('plain.html', ELEMENT);
  await expectFigure(page, `${await started(serveFolder(host, { 'Content-Security-Policy': POLICY }))}plain.html`);
});

test('from another origin', async ({ page }) => {
  const other = await started(serveFolder(host, { 'Access-Control-Allow-Origin': '*' }));
  writePage('remote.html', other + ELEMENT);
  const policy = `default-src 'self' ${other}; script-src ${other} 'wasm-unsafe-eval'; worker-src blob:`;
  await expectFigure(page, `${await started(serveFolder(host, { 'Content-Security-Policy': policy }))}remote.html`);
});

test('in a Vite app: its development server, and its build under a sub-path', async ({ page }) => {
  writePage('index.html', './main.js');
  const masking =
    "maskCharacter('/figure.glb', { method: 'probes' }).then(({ removed }) => { document.title = removed })";
  writeFileSync(join(host, 'main.js'), `import 'cullery/element'; import { maskCharacter } from 'cullery'; ${masking}`);
  writeFileSync(join(host, 'vite.config.js'), snippets('embedding', 'js')[0]);
  const vite = await (
    await createServer({ root: host, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  servers.push(vite);
  await expectFigure(page, vite.resolvedUrls.local[0]);
  await expect(page).toHaveTitle(/^[1-9]\d+$/);

  await build({ root: host, base: '/dist/', configFile: false, logLevel: 'error' });
  await expectFigure(page, `${await started(serveFolder(host))}dist/`);
  await expect(page).toHaveTitle(/^[1-9]\d+$/);
});

test('the run-time library in a Vite build, which gets its one small module and no other', async ({ page }) => {
  await saved(grid(2, 1, 3), join(host, 'keep.glb'));
  execSync('npx --offline cullery rooms keep.glb --sidecar keep.culling', { cwd: host });
  const main =
    "import { loadLevel } from 'cullery/runtime'; document.title = (await loadLevel('/keep.culling')).roomAt([9, 1, 3]);";
  const root = written(
    { 'index.html': '<script type="module" src="./main.js"></script>', 'main.js': main },
    join(host, 'game'),
  )('');
  await build({ root, base: './', configFile: false, logLevel: 'error' });
  await page.goto(`${await started(serveFolder(host))}game/dist/`);
  await expect(page).toHaveTitle('r1_0');
  expect(readdirSync(join(root, 'dist/assets')).filter((name) => name.endsWith('.wasm'))).toHaveLength(1);
});

test('its types serve a strict program, and catch a wrong one', () => {
  const program = `import 'cullery/element'; import { openLevel } from 'cullery';
    import { loadLevel } from 'cullery/runtime';
    (await loadLevel('keep.culling')).drawn({ view: new Float32Array(16), projection: [] });
    const viewer = document.createElement('cullery-viewer');
    viewer.addEventListener('notice', ({ detail }) => viewer.set('mbc', detail.message.length > 0));
    // @ts-expect-error
    viewer.loaded = true;
    // @ts-expect-error
    (await openLevel(viewer.src)).drawn({ eye: [0, 0], target: [1, 1, 1] });`;
  writeFileSync(join(host, 'typed.ts'), program);
  const tsc = join(process.cwd(), 'node_modules/.bin/tsc');
  expect(
    execSync(`"${tsc}" --strict --noEmit --module nodenext --target es2022 typed.ts`, { cwd: host, encoding: 'utf8' }),
  ).toBe('');
});

test('in Node: the import, the command and its studio', async ({ page }) => {
  execFileSync(process.execPath, ['--input-type=module', '--eval', "import 'cullery/element'"], { cwd: host });
  const { removed } = JSON.parse(execSync('npx --offline cullery mask figure.glb -o out.glb --json', { cwd: host }));
  expect([removed > 0, readFileSync(join(host, 'out.glb'), 'latin1').slice(0, 4)]).toEqual([true, 'glTF']);
  const url = await started(serveStudio(join(host, 'node_modules/cullery/pkg/cli.js')));
  await expect((await new Studio(page, url).visit()).name).toHaveText('Mannequin.glb');
});
