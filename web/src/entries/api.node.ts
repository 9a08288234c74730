import { fileURLToPath } from 'node:url';
import { readAddressesWith } from '../api/inputs.ts';
import { onDisk } from '../jobs/disk.ts';
import { atUrl } from '../jobs/origins.ts';

export * from './api.ts';

readAddressesWith((address, report) => {
  const text = String(address);
  if (/^(https?|data|blob):/i.test(text)) return atUrl(text, report);
  return onDisk(text.startsWith('file:') ? fileURLToPath(text) : text);
});
