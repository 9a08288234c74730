import { expose } from 'comlink';
import { RELEASE } from '../generated/release.ts';

/** Answers the page with `api`. A worker's first message is its release, which the page compares with its own. */
export function serveApi<Api>(api: Api): void {
  expose(api);
  postMessage(RELEASE);
}
