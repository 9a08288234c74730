// Generating rooms, as the command and the API do it.
import { type GenerateOptions, type GenerationReport, generationOf, withOptions } from '../../generated/rooms-jobs.js';
import type { Report, Sourced } from '../../jobs/types.ts';
import { runner } from './jobs.ts';

export interface Generated {
  generation: GenerationReport;
  /** The level with its rooms, and its meshes split. */
  glb: Blob;
}

export async function generate(
  { parcel, sources }: Sourced,
  options: GenerateOptions,
  report: Report,
): Promise<Generated> {
  const prepared = await runner.change(parcel, (document) => withOptions(document, options));
  const result = await runner.run(prepared, { type: 'generate' }, report);
  const { blob } = await runner.export(result, { type: 'level' }, report, sources);
  return { generation: await runner.use(result, generationOf), glb: blob };
}
