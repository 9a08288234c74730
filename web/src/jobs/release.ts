// A page asks for its modules and workers long after it was loaded, when a deploy may have replaced them.
import { RELEASE } from '../generated/release.ts';

export const UPDATED =
  'Cullery has been updated since this page was opened. Reload the page. The studio has autosaved your work.';

/** The address of this release's copy of a file. It is a key for caches and the service worker, and a host ignores it. */
export function ofThisRelease(url: URL): URL {
  if (url.protocol.startsWith('http')) url.searchParams.set('release', RELEASE);
  return url;
}

/** Fetches one of Cullery's files, and rejects if it is no longer the one whose hash is `integrity`. */
export async function fetchOwn(url: URL, integrity: string): Promise<Response> {
  const address = ofThisRelease(url);
  try {
    return await fetch(address, { integrity });
  } catch {
    // A browser does not tell a wrong hash from a lost connection.
    const { ok, status } = await fetch(address, { method: 'HEAD' });
    throw new Error(ok ? UPDATED : `HTTP ${status}`);
  }
}
