// The copies of Cullery on a page. Each folder from Share → Embed brings one, with only its own workspace, and maybe of
// another release. The first script defines the element, and each viewer runs on the copy that fits its `src`.
import type { WorkspaceId } from '../jobs/workspaces.ts';
import type { LoadedViewer } from './definition.ts';
import type { Live } from './live.ts';

/** Releases call one another through this and `Live`, so both may only gain members. */
interface Runtime {
  /** The address of the folder that it lies in. */
  folder: string;
  release: string;
  /** Whether it is the package, which has every workspace and reads files. */
  isWhole: boolean;
  loadLive(): Promise<{ Live: typeof Live }>;
  loadViewer(workspace: WorkspaceId): Promise<LoadedViewer>;
}

const KEY = Symbol.for('cullery.runtimes');
const page = globalThis as { [KEY]?: Runtime[] };
page[KEY] ??= [];
export const runtimes = page[KEY];

export const isBaked = (src: string): boolean => /\.baked([?#]|$)/.test(src);

/** The copy that has what it takes to show `src`, if that is on the page. */
export function homeOf(src: string): Runtime | undefined {
  if (!isBaked(src)) return runtimes.find(({ isWhole }) => isWhole);
  return runtimes.find(({ folder }) => folder === new URL('.', new URL(src, document.baseURI)).href);
}

/** Copies of one release share the first's code, and so its GL context. */
export async function runtimeFor(src: string): Promise<Runtime> {
  if (!homeOf(src) && document.readyState !== 'complete') {
    await new Promise((loaded) => addEventListener('load', loaded, { once: true }));
  }
  const home = homeOf(src) ?? runtimes[0];
  const alike = runtimes.filter(({ release }) => release === home.release);
  return alike.find(({ isWhole }) => isWhole) ?? alike[0];
}
