// A link to the studio: `#rooms?camera-orbit=…`. Its parameters are the element's attributes, the sample's own, and `work`.
import { VIEW_ATTRIBUTES } from '../element/names.ts';
import type { Project } from '../element/project.ts';
import { type Attributes, viewOf } from '../element/view.ts';
import type { Task } from '../jobs/client.ts';
import type { Recipe } from '../jobs/types.ts';
import { WORKSPACES, type WorkspaceId } from '../jobs/workspaces.ts';

/** Chat and mail programs may break a longer one. */
export const SAFE_LINK_LENGTH = 16_000;
/** Every browser takes an address this long. It also bounds what `work` can unpack to. */
const MAX_WORK_LENGTH = 64_000;

export interface Link {
  recipe: Recipe;
  view: Attributes;
  /** A patch to the sample's work. */
  edits?: string;
}

export function parseRoute(hash: string): [workspace: WorkspaceId | undefined, query: string] {
  const [route, query = ''] = hash.split(/\?(.*)/);
  return [WORKSPACES.find((id) => `#${id}` === route.toLowerCase()), query];
}

export const hasWork = ({ isSaved, state }: Project): boolean => isSaved || state.version !== 0;

export async function makeLink(project: Project, recipe: Recipe, task: Task): Promise<string> {
  const query = new URLSearchParams(viewOf(project));
  const { workspace, ...parameters } = recipe;
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, JSON.stringify(value));
  const work = hasWork(project) ? await pack(await project.edits(recipe, task)) : '';
  if (work.length > MAX_WORK_LENGTH)
    throw new Error('Your edits are too large for a link. Send a saved project, or use Embed.');
  if (work) query.set('work', work);
  return new URL(`#${workspace}?${query}`, location.href).href;
}

export async function readLink(
  { id, sampleParameters = [] }: { id: WorkspaceId; sampleParameters?: string[] },
  text: string,
): Promise<Link> {
  const query = new URLSearchParams(text);
  const given = [...query].filter(([name, value]) => value && sampleParameters.includes(name));
  const work = query.get('work');
  const view = Object.fromEntries([...query].filter(([name]) => VIEW_ATTRIBUTES.some((each) => each === name)));
  try {
    if (work && work.length > MAX_WORK_LENGTH) throw new RangeError();
    return {
      recipe: { workspace: id, ...Object.fromEntries(given.map(([name, value]) => [name, JSON.parse(value)])) },
      view,
      edits: work ? await unpack(work) : undefined,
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
