// Imports and exports Nexo's files and the placements.
import { html } from 'lit/html.js';
import type { Added } from '../../../element/project.ts';
import type { Export, Job } from '../../../generated/furniture-jobs.js';
import { isNexoFile, isTable, stem } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import { counted } from '../../../jobs/words.ts';
import { cancel, showDialog } from '../../../studio/controls/dialog.ts';
import { download, exportFile } from '../../../studio/download.ts';
import { announce } from '../../../studio/messages.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { WithFurniture } from '../state.ts';
import type { OwnJobs } from '../worker.ts';

/** The problems that tell of something in the files that was not taken. */
const CAVEATS = ['tuning-kept', 'bad-file', 'unknown-key'];

export function takeFiles(studio: Studio, _: WithFurniture, all: Source[]): boolean {
  const files = all.filter(({ path }) => isTable(path) || isNexoFile(path));
  if (files.length > 0) void addFiles(studio, files);
  return files.length > 0;
}

async function addFiles(studio: Studio, files: Source[]): Promise<void> {
  const before = studio.state?.problems.map(({ message }) => message) ?? [];
  const state = await studio.add('Reading the files', async (project, task) => {
    await project.addFiles<Job, OwnJobs, Added>({ type: 'addFiles' }, task, (jobs, { parcel, sources }, report) =>
      jobs.addDropped({ parcel, sources }, files, report),
    );
    return project.state as WithFurniture;
  });
  if (!state) return;
  const { items, pieces } = state.furniture;
  const caveats = state.problems.filter(({ code, message }) => CAVEATS.includes(code) && !before.includes(message));
  announce(studio, `The build now has ${counted(items, 'item')} and ${counted(pieces, 'piece')}.`, caveats);
}

export async function exportPlacements(studio: Studio, { model }: WithFurniture): Promise<void> {
  const name = `${stem(model)}.placements.csv`;
  if (await exportFile(studio, name, { type: 'placements' } satisfies Export))
    studio.messages.done(`Exported ${name}.`);
}

export async function exportChangedFiles(studio: Studio, { model }: WithFurniture): Promise<void> {
  const name = `${stem(model)}.nexo.zip`;
  const exported = await exportFile<string | undefined>(studio, name, { type: 'changedFiles' } satisfies Export);
  if (exported?.report) studio.messages.warn(`Exported ${name}. ${exported.report}`, true);
  else if (exported) studio.messages.done(`Exported ${name}. Unpack it over Nexo's folder, and reload Nexo.`);
}

/** Shows the YAML, since it is to be pasted into several files. */
export async function exportSettings(studio: Studio, { model }: WithFurniture): Promise<void> {
  const { viewport, activities, messages } = studio;
  const { project } = viewport;
  const kind: Export = { type: 'settings' };
  const exported = project && (await activities.run('export', 'Writing', (task) => project.export(kind, task)));
  if (!exported) return;
  const yaml = await exported.blob.text();
  const answer = await showDialog(
    'Changed settings',
    html`<p>Merge each part into the file that it names, and reload Nexo.</p><pre class="yaml scroller" tabindex="0">${yaml}</pre>
      <footer>${cancel}<button class="button outlined-look" value="download">Download</button>
        <button class="button primary-look" value="copy" ?disabled=${!navigator.clipboard} autofocus>Copy</button></footer>`,
  );
  if (answer === 'download') download(`${stem(model)}.culling.yml`, exported.blob);
  if (answer !== 'copy') return;
  await navigator.clipboard.writeText(yaml).then(
    () => messages.done('Copied the settings.'),
    (error) => messages.fail(error),
  );
}
