import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** The environment for a browser that needs a window. On Linux with no display, it starts one. */
export async function startDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return { env: process.env, close() {} };
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x800x24']);
  const env = { ...process.env, DISPLAY: `:${Number(await once(server.stdout, 'data'))}` };
  return { env, close: () => server.kill() };
}
