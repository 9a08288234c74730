import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';

const CLI = 'pkg/cli.js';

export function cullery(...args) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
}

/** The JSON result of a command that must succeed. */
export function culleryJson(...args) {
  const { status, stdout, stderr } = cullery(...args, '--json');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

export async function serveStudio(cli = CLI) {
  const server = spawn(process.execPath, [cli, 'serve', '--port', '0', '--json']);
  const [line] = await once(server.stdout, 'data');
  return { url: JSON.parse(line).url, close: () => server.kill() };
}
