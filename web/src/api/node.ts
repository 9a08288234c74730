import { fileURLToPath } from 'node:url';
import { onDisk } from '../jobs/disk.ts';
import { atUrl } from '../jobs/origins.ts';
import { readAddressesWith } from './inputs.ts';

export * from './index.ts';

readAddressesWith((address, report) => {
  const text = String(address);
  if (/^(https?|data|blob):/i.test(text)) return atUrl(text, report);
  return onDisk(text.startsWith('file:') ? fileURLToPath(text) : text);
});
