// Which of the files that came is to be opened, and which of its cells.
import { html, render, type TemplateResult } from 'lit/html.js';
import { Search } from 'lucide';
import { inWorker, type Task } from '../jobs/client.ts';
import type { CellSummary } from '../jobs/levels.ts';
import { baseName, isOpenable, isPlugin, isYaml } from '../jobs/paths.ts';
import type { Opening } from '../jobs/terrains.ts';
import type { Source, Supplies, WorkspaceId } from '../jobs/types.ts';
import { counted } from '../jobs/words.ts';
import { ask, cancel, showDialog } from './controls/dialog.ts';
import { icon } from './controls/icon.ts';

const MAX_CELLS = 200;

export interface Choice {
  chosen: Source;
  all: Source[];
  /** Of a plugin, by form id. */
  cell?: string;
  /** Of a heightmap. */
  opening?: Opening;
  /** Of a settlement. */
  supplies?: Supplies;
}

/** Among Nexo's files, and in the workspace that takes them, a zip is a pack and not a project. */
export function openablesAmong(all: Source[], workspace: WorkspaceId): Source[] {
  const takesPacks = workspace === 'furniture' || all.some(({ path }) => isYaml(path));
  const openable = all.filter(({ path }) => isOpenable(path) && !(takesPacks && /\.zip$/i.test(path)));
  return openable.sort((a, b) => a.path.localeCompare(b.path));
}

/** The one model among the `openable` of `all`, or the one that the user picks. A plugin's masters are not offered beside it. */
export async function choose(openable: Source[], all: Source[], task: Task): Promise<Choice | undefined> {
  if (openable.length === 0) {
    const what = all.length === 1 ? `${baseName(all[0].path)} is not` : `None of those ${all.length} files is`;
    throw new Error(
      `${what} a kind of file that Cullery opens. Use a .glb, .gltf, .vrm, .fbx, .obj, .esp, .esm, .esl, .schem, .schematic, .litematic, .nbt or .cullery file, or a heightmap in Vegetation.`,
    );
  }
  const plugins = openable.filter(({ path }) => isPlugin(path));
  const masters = plugins.length > 1 ? await inWorker('files', task, (jobs) => jobs.mastersOf(plugins)) : [];
  const tops = openable.filter(({ path }) => !masters.includes(baseName(path).toLowerCase()));
  const choices = (tops.length > 0 ? tops : openable).map((value) => ({ label: value.path, value }));
  const chosen =
    choices.length === 1 ? choices[0].value : await ask('Which one?', 'One model is open at a time.', choices, 'list');
  if (!chosen || !isPlugin(chosen.path)) return chosen && { chosen, all };

  const cells = await inWorker('files', task, (jobs) => jobs.cellsAmongFiles(chosen, all));
  const cell = cells.length > 1 ? await pickCell(baseName(chosen.path), cells) : cells[0]?.formId;
  return cell === '' ? undefined : { chosen, all, cell };
}

/** Gives a form id, or nothing for Cancel. */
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
