// The package as npm would install it.
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { build } from 'vite';
import { serveStudio } from '../support/command.js';
import { figure, saved } from '../support/models.js';
import { blue, picture } from '../support/pixels.js';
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
  await expect.poll(async () => (await picture(page.locator('cullery-viewer'))).find(blue).count).toBeGreaterThan(500);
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

test('in a Vite build under a sub-path', async ({ page }) => {
  writePage('index.html', './main.js');
  writeFileSync(join(host, 'main.js'), "import 'cullery/element';");
  await build({ root: host, base: '/dist/', configFile: false, logLevel: 'error' });
  await expectFigure(page, `${await started(serveFolder(host))}dist/`);
});

test('in Node: the import, the command and its studio', async ({ page }) => {
  execFileSync(process.execPath, ['--input-type=module', '--eval', "import 'cullery/element'"], { cwd: host });
  expect(JSON.parse(execSync('npx --offline cullery inspect figure.glb --json', { cwd: host })).triangles).toBe(2400);
  const url = await started(serveStudio(join(host, 'node_modules/cullery/pkg/cli.js')));
  await expect((await new Studio(page, url).visit()).name).toHaveText('Mannequin.glb');
});
