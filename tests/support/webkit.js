// Playwright drives only its own build of WebKit, so this drives WebKitGTK through its WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';
import { PNG } from 'pngjs';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A window of its own. One that is automated keeps nothing on disk, as a private window does. */
export async function launchWebKit(program, env) {
  const port = await freePort();
  const driver = spawn(program, [`--port=${port}`], { env, stdio: 'ignore' });
  const send = async (path, body, method = body ? 'POST' : 'GET') => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  await expect(() => send('/status')).toPass();
  const { sessionId } = await send('/session', { capabilities: { alwaysMatch: { timeouts: { script: 300_000 } } } });
  const session = `/session/${sessionId}`;
  return {
    goto: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    /** Runs a function in the page, and gives what it resolves to. */
    evaluate: (work, ...args) => send(`${session}/execute/sync`, { script: `return (${work})(...arguments)`, args }),
    screenshot: async () => PNG.sync.read(Buffer.from(await send(`${session}/screenshot`), 'base64')),
    close: () => send(session, undefined, 'DELETE').finally(() => driver.kill()),
  };
}
