// Several models that come at once, as from a folder. It needs files.wasm to be loaded.
import type * as wasm from '../generated/files.js';
import { gather } from './gather.ts';
import type { Origin } from './origins.ts';
import { stem } from './paths.ts';
import { wrapAll } from './sources.ts';

export interface Batch {
  models: Origin[];
  /** Why each of the others was left out. */
  skipped: string[];
}

/** Leaves out the models that `check` throws on, so that they do not stop the rest. It throws if none is left. */
export async function readable(origins: Origin[], check: (model: wasm.Sources) => void): Promise<Batch> {
  if (origins.length < 2) return { models: origins, skipped: [] };
  const batch: Batch = { models: [], skipped: [] };
  for (const origin of origins) {
    try {
      const read = await gather(origin);
      check(read);
      const { model, sideFiles } = wrapAll(read);
      batch.models.push({
        name: origin.name,
        read: async () => model.blob,
        beside: async (reference) => sideFiles.find(({ path }) => path === reference)?.blob,
      });
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      batch.skipped.push((error as Error).message);
    }
  }
  if (batch.models.length === 0) throw new Error(`None of those models can be read. ${batch.skipped[0]}`);
  return batch;
}

/** Numbers a model whose name an earlier one has, or one of `taken`, as “wall 2.glb”. `key` gives what counts of a name. */
export function withDistinctNames(models: Origin[], key: (name: string) => string, taken: string[] = []): Origin[] {
  const used = new Set(taken.map(key));
  const given = new Set(models.map(({ name }) => key(name)));
  return models.map((model) => {
    const own = stem(model.name);
    let name = model.name;
    for (let number = 2; used.has(key(name)) || (name !== model.name && given.has(key(name))); number++) {
      name = `${own} ${number}${model.name.slice(own.length)}`;
    }
    used.add(key(name));
    return { ...model, name };
  });
}
