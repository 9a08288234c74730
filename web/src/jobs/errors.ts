/** A sentence for the user. A wasm trap says only “unreachable”, and is nearly always a failed allocation. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name !== 'RuntimeError') return error.message;
  return `Cullery ran out of memory or crashed (${error.message}). Nothing was changed.`;
}
