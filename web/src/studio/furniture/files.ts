// Nexo's files and placements in, and both out again.
import { html } from 'lit/html.js';
import type { Project } from '../../element/project.ts';
import { inWorker } from '../../jobs/client.ts';
import { isNexoFile, isTable, stem } from '../../jobs/paths.ts';
import type { Source } from '../../jobs/types.ts';
import { counted } from '../../jobs/words.ts';
import { cancel, showDialog } from '../controls/dialog.ts';
import { download, exportFile } from '../download.ts';
import { announce } from '../messages.ts';
import type { Studio } from '../studio.ts';
import type { WithFurniture } from './act.ts';

/** The problems that tell of something in the files that was not taken. */
const CAVEATS = ['tuning-kept', 'bad-file', 'unknown-key'];

export function takeFiles(studio: Studio, _: WithFurniture, all: Source[]): boolean {
  const files = all.filter(({ path }) => isTable(path) || isNexoFile(path));
  if (files.length > 0) void furnish(studio, files);
  return files.length > 0;
}

async function furnish(studio: Studio, files: Source[]): Promise<void> {
  const before = studio.state?.problems.map(({ message }) => message) ?? [];
  const done = await studio.add('Reading the files', (project, task) =>
    project.grow('takeFurnished', (opened) => inWorker('files', task, (jobs) => jobs.furnishFromFiles(opened, files))),
  );
  const { items = 0, pieces = 0 } = studio.state?.furniture ?? {};
  const caveats = studio.state?.problems.filter(
    ({ code, message }) => CAVEATS.includes(code) && !before.includes(message),
  );
  if (done)
    announce(studio, `The build now has ${counted(items, 'item')} and ${counted(pieces, 'piece')}.`, caveats ?? []);
}

/** The side files of a build that hold Nexo's files, in their order. */
export async function bundlesOf(project: Project): Promise<Source[]> {
  const paths = project.state.furniture?.bundles ?? [];
  const { sideFiles } = await project.sources();
  return sideFiles.filter(({ path }) => paths.includes(path));
}

export async function exportPlacements(studio: Studio, { model }: WithFurniture): Promise<void> {
  const name = `${stem(model)}.placements.csv`;
  if (await exportFile(studio, name, 'exportPlacements')) studio.messages.done(`Exported ${name}.`);
}

/** Shows the YAML, since it is to be pasted into several files. */
export async function exportSettings(studio: Studio, { model }: WithFurniture): Promise<void> {
  const { viewport, activities, messages } = studio;
  const { project } = viewport;
  const file = project && (await activities.run('export', 'Writing', (task) => project.write('exportSettings', task)));
  if (!file) return;
  const yaml = await file.text();
  const answer = await showDialog(
    'Changed settings',
    html`<p>Merge each part into the file that it names, and reload Nexo.</p><pre class="yaml scroller" tabindex="0">${yaml}</pre>
      <footer>${cancel}<button class="button outlined-look" value="download">Download</button>
        <button class="button primary-look" value="copy" ?disabled=${!navigator.clipboard} autofocus>Copy</button></footer>`,
  );
  if (answer === 'download') download(`${stem(model)}.culling.yml`, file);
  if (answer !== 'copy') return;
  await navigator.clipboard.writeText(yaml).then(
    () => messages.done('Copied the settings.'),
    (error) => messages.fail(error),
  );
}
