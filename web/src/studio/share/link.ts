// A link to the studio: `#rooms?camera-orbit=…`. Its parameters are the element's attributes, `valley` and `work`.
import { VIEW_ATTRIBUTES } from '../../element/names.ts';
import type { Project } from '../../element/project.ts';
import { type Attributes, viewOf } from '../../element/view.ts';
import { type Recipe, WORKSPACES, type WorkspaceId } from '../../jobs/types.ts';

/** Chat and mail programs break far longer ones. It also bounds what `work` can unpack to. */
const MOST_WORK_CHARACTERS = 16_000;

export interface Link {
  recipe: Recipe;
  view: Attributes;
  /** The work on the sample, as a project stores it. */
  stored?: string;
}

export function parseRoute(hash: string): [workspace: WorkspaceId | undefined, query: string] {
  const [route, query = ''] = hash.split(/\?(.*)/);
  return [WORKSPACES.find((id) => `#${id}` === route.toLowerCase()), query];
}

export const hasWork = ({ isSaved, state }: Project): boolean => isSaved || state.version !== 0;

/** `isWhole` is false if the work was too large to go in. */
export async function makeLink(project: Project, recipe: Recipe): Promise<{ url: string; isWhole: boolean }> {
  const query = new URLSearchParams(viewOf(project));
  if (recipe.valley) query.set('valley', JSON.stringify(recipe.valley));
  const work = hasWork(project) ? await pack(project.stored()) : '';
  const isWhole = work.length <= MOST_WORK_CHARACTERS;
  if (work && isWhole) query.set('work', work);
  return { url: new URL(`#${recipe.workspace}?${query}`, location.href).href, isWhole };
}

export async function readLink(workspace: WorkspaceId, text: string): Promise<Link> {
  const query = new URLSearchParams(text);
  const [valley, work] = [query.get('valley'), query.get('work')];
  const view = Object.fromEntries([...query].filter(([name]) => VIEW_ATTRIBUTES.some((each) => each === name)));
  try {
    if (work && work.length > MOST_WORK_CHARACTERS) throw new RangeError();
    return {
      recipe: { workspace, valley: valley ? JSON.parse(valley) : undefined },
      view,
      stored: work ? await unpack(work) : undefined,
    };
  } catch {
    throw new Error('That link is damaged, or was cut short. Ask for the whole of it.');
  }
}

async function pack(text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function unpack(work: string): Promise<string> {
  const bytes = Uint8Array.from(atob(work.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).text();
}
