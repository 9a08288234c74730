import type { Studio } from './studio.ts';

/** Long enough for a browser that first asks where to save. */
const KEEP_MILLISECONDS = 60_000;

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}

/** Exports the open project, and downloads the file. Gives the export's report, unless it failed or was cancelled. */
export async function exportFile<ExportReport = unknown>(
  { viewport: { project }, activities }: Studio,
  name: string,
  kind: unknown,
): Promise<{ report: ExportReport } | undefined> {
  if (!project) return undefined;
  const exported = await activities.run('export', `Exporting ${name}`, (task) =>
    project.export<ExportReport>(kind, task),
  );
  if (exported) download(name, exported.blob);
  return exported;
}
