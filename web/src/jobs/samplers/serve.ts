// Each workspace's own module makes its sample, in a worker that holds nothing else. A first frame needs no more.
import { expose } from 'comlink';
import type { GeneratorSettings } from '../../generated/engine.js';
import type { WorkspaceId } from '../types.ts';

export interface Sampler {
  load(module: WebAssembly.Module): void;
  /** Only the valley has settings. */
  sample(settings?: GeneratorSettings): Uint8Array;
}

export function serve(
  workspace: WorkspaceId,
  init: (options: { module: WebAssembly.Module }) => unknown,
  sample: Sampler['sample'],
): void {
  expose({ [workspace]: { load: (module) => void init({ module }), sample } satisfies Sampler });
  postMessage('ready');
}
