// The last commit, installed from its git URL. npm clones it and builds it from nothing.
import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { serveStudio } from '../support/command.js';
import { figure, saved } from '../support/models.js';
import { Studio } from '../support/studio.js';

test('from a git URL, it masks a character and serves the studio and the manual', async ({ page }) => {
  test.setTimeout(40 * 60_000);
  const cwd = mkdtempSync(join(tmpdir(), 'cullery-host-'));
  writeFileSync(join(cwd, 'package.json'), '{}');
  execSync(`npm install --no-audit --no-fund "git+${pathToFileURL('.')}"`, { cwd });
  await saved(figure(), join(cwd, 'figure.glb'));
  expect(
    JSON.parse(execSync('npx --offline cullery mask figure.glb -o out.glb --json', { cwd })).removed,
  ).toBeGreaterThan(0);

  const { url, close } = await serveStudio(join(cwd, 'node_modules/cullery/pkg/cli.js'));
  try {
    await expect((await new Studio(page, url).visit()).name).toHaveText('Mannequin.glb', { timeout: 60_000 });
    await page.goto(`${url}manual/`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('The manual');
  } finally {
    close();
    rmSync(cwd, { recursive: true });
  }
});
