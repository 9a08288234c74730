import type { Writing } from '../element/project.ts';
import type { Studio } from './studio.ts';

/** Long enough for a browser that first asks where to save. */
const KEEP_MILLISECONDS = 60_000;

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}

/** Makes a file from the open project, and downloads it. Gives whether it did. */
export async function exportFile(
  { viewport: { project }, activities }: Studio,
  name: string,
  job: Writing,
): Promise<boolean> {
  const file = project && (await activities.run('export', `Exporting ${name}`, (task) => project.write(job, task)));
  if (file) download(name, file);
  return file !== undefined;
}
