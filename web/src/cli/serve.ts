import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { type Command, InvalidArgumentError } from 'commander';
import sirv from 'sirv';
import type { OutputOptions } from './output.ts';

/** Browsers keep autosaves by origin, so the port never changes by itself. */
const DEFAULT_PORT = 4173;
const LOOPBACK = '127.0.0.1';

export function defineServe(program: Command): Command {
  return program
    .command('serve')
    .description('serve the studio and the manual to this machine only')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', parsePort, DEFAULT_PORT)
    .action(serve);
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is from 0 to 65535.');
  return Number(text);
}

async function serve({ port, json }: OutputOptions & { port: number }): Promise<void> {
  const pages = sirv(fileURLToPath(new URL('.', import.meta.url)), { dev: true, etag: true });
  const server = createServer(pages).listen(port, LOOPBACK);
  await once(server, 'listening').catch((cause: Error) => {
    throw new Error(`Port ${port} cannot be used (${cause.message}). Choose another with --port.`);
  });
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  console.log(json ? JSON.stringify({ url }) : `Cullery is at ${url}\nCtrl+C stops it.`);
}
