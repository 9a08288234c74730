// What Rooms makes of dropped files: which of several plugins is opened, and which of its cells.
import { html, render, type TemplateResult } from 'lit/html.js';
import { Search } from 'lucide';
import type { CellSummary } from '../../../generated/rooms-jobs.js';
import { inWorker, type Task } from '../../../jobs/client.ts';
import { baseName, isBuild, isPlugin } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import { counted } from '../../../jobs/words.ts';
import { cancel, showDialog } from '../../../studio/controls/dialog.ts';
import { icon } from '../../../studio/controls/icon.ts';
import type { Drop, Routed } from '../../../studio/definition.ts';
import type { Studio } from '../../../studio/studio.ts';
import type { OpenOptions } from '../jobs.ts';
import type { OwnJobs } from '../worker.ts';

const MAX_CELLS = 200;

/** A plugin's masters are not offered beside it. */
export async function filterOpenable(_: Studio, { openable }: Drop, task: Task): Promise<Source[]> {
  const plugins = openable.filter(({ path }) => isPlugin(path));
  if (plugins.length < 2) return openable;
  const masters = await inWorker<string[], OwnJobs>('rooms', task, (jobs) => jobs.listMasters(plugins));
  const others = openable.filter(({ path }) => !masters.includes(baseName(path).toLowerCase()));
  return others.length > 0 ? others : openable;
}

/** A plugin opens on the cell that the user picks. While Rooms is open, any model is a level, even with no rooms. */
export async function claimFile(
  studio: Studio,
  chosen: Source,
  all: Source[],
  task: Task,
): Promise<Routed | undefined> {
  if (!isPlugin(chosen.path)) {
    const isLevel = studio.workspace.id === 'rooms' && !isBuild(chosen.path);
    return isLevel ? { workspace: 'rooms', chosen, all, wanted: {} } : undefined;
  }
  const cells = await inWorker<CellSummary[], OwnJobs>('rooms', task, (jobs) => jobs.listCells(chosen, all));
  const cell = cells.length > 1 ? await pickCell(baseName(chosen.path), cells) : cells[0]?.formId;
  if (cell === '') return 'handled';
  const options: OpenOptions = { cell };
  return { workspace: 'rooms', chosen, all, wanted: { options } };
}

/** Gives a form id, or an empty string for Cancel. */
function pickCell(plugin: string, cells: CellSummary[]): Promise<string> {
  const sorted = [...cells].sort((a, b) => b.rooms - a.rooms || b.objects - a.objects);
  const row = ({ formId, editorId, name, rooms, portals, objects }: CellSummary): TemplateResult =>
    html`<button class="button outlined-look cell" value=${formId}>
      <span class="name">${editorId ?? name ?? 'Exterior'} <small>${editorId && name} ${formId}</small></span>
      <small>${rooms + portals > 0 ? `${counted(rooms, 'room')}, ${counted(portals, 'portal')}, ` : ''}${counted(objects, 'object')}</small>
    </button>`;
  const list = Object.assign(document.createElement('div'), { className: 'choices cells' });
  const filter = (search: string): void => {
    const has = (text?: string): boolean => text?.toLowerCase().includes(search.trim().toLowerCase()) ?? false;
    const found = sorted.filter(({ formId, editorId, name }) => [formId, editorId, name].some(has));
    const rest =
      found.length === 0 ? 'No cell has that name.' : found.length > MAX_CELLS ? 'Type a name to find the others.' : '';
    render(html`${found.slice(0, MAX_CELLS).map(row)}<p class="note">${rest}</p>`, list);
  };
  filter('');
  const roomless =
    sorted[0].rooms === 0 ? ' None has a room. Those of a master show only if it is dropped with the plugin.' : '';
  return showDialog(
    'Which cell?',
    html`<p>${plugin} has ${counted(cells.length, 'cell')}.${roomless}</p>
      <label class="search">${icon(Search)}<input type="search" placeholder="Search" aria-label="Search the cells" autofocus
        @input=${(event: Event) => filter((event.target as HTMLInputElement).value)} /></label>
      ${list}<footer>${cancel}</footer>`,
  );
}
