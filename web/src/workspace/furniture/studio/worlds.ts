// Takes a dropped world, and asks on a map which area of it to open.
import { styleMap } from 'lit/directives/style-map.js';
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { WorldArea } from '../../../generated/furniture-jobs.js';
import { inWorker, type Task } from '../../../jobs/client.ts';
import { isBuild, isRegion, isZip } from '../../../jobs/paths.ts';
import type { Source } from '../../../jobs/types.ts';
import { count } from '../../../jobs/words.ts';
import { ask, confirmation, showLiveDialog } from '../../../studio/controls/dialog.ts';
import { followPointer } from '../../../studio/controls/dragging.ts';
import { numberField } from '../../../studio/controls/fields.ts';
import type { Drop, Routed } from '../../../studio/definition.ts';
import type { Studio } from '../../../studio/studio.ts';
import { REGION_BLOCKS } from '../words.ts';
import type { OwnJobs } from '../worker.ts';
import type { WorldOutline } from '../world.ts';
import { claimFile } from './routing.ts';

type Pair = [number, number];
/** The regions that the map shows, by their lowest and highest x and z. */
type View = Pick<WorldArea, 'x' | 'z'>;

/** How many regions the map shows to each side of its middle one. */
const MAP_REACH = 1;
const CHUNK_BLOCKS = 16;
/** The side of the area that a click chooses. */
const CLICKED_SIDE = 128;
/** A drag of fewer pixels is a click. */
const MIN_DRAG = 4;

export async function interceptDrop(studio: Studio, { all }: Drop, task: Task): Promise<Routed | undefined> {
  const regions = all.filter(({ path }) => isRegion(path));
  // Beside a build, a zip is a pack.
  const zips = all.some(({ path }) => isBuild(path))
    ? []
    : all.filter(({ path }) => isZip(path) && !path.includes('/'));
  const files = regions.length > 0 ? regions : zips;
  if (files.length === 0) return undefined;
  const worlds = await inWorker<WorldOutline[], OwnJobs>('furniture', task, (jobs) => jobs.listWorlds(files));
  if (worlds.length === 0 && regions.length === 0) return undefined;
  if (worlds.length === 0) throw new Error("Those files hold no terrain. Drop the world's whole folder.");

  const choices = worlds.map((value) => ({ label: dimensionLabel(value), value }));
  const world =
    worlds.length === 1 ? worlds[0] : await ask('Which dimension?', 'One is open at a time.', choices, 'list');
  const build = world && (await askForArea(studio, world, files, task));
  if (!build) return 'handled';
  // A world's data packs, and a server's other plugins, are nothing of Nexo's.
  const isBeside = ({ path }: Source): boolean =>
    /(^|\/)nexo\//i.test(path) || (!path.includes('/') && !world.name.startsWith(path));
  return claimFile(studio, build, [build, ...all.filter(isBeside)]);
}

function dimensionLabel({ name }: WorldOutline): string {
  if (/DIM-1$/i.test(name)) return `The Nether (${name})`;
  return /DIM1$/i.test(name) ? `The End (${name})` : name;
}

/** The regions around a block, without the rows and columns that have none. */
function viewAround({ regions }: WorldOutline, x: number, z: number): View {
  const [middleX, middleZ] = [x, z].map((block) => Math.floor(block / REGION_BLOCKS));
  const near = regions.filter((each) => Math.max(Math.abs(each.x - middleX), Math.abs(each.z - middleZ)) <= MAP_REACH);
  const ends = (all: number[]): Pair => [Math.min(...all), Math.max(...all)];
  return { x: ends([middleX, ...near.map(({ x }) => x)]), z: ends([middleZ, ...near.map(({ z }) => z)]) };
}

function squareAround(x: number, z: number): WorldArea {
  const ends = (middle: number): Pair => [middle - CLICKED_SIDE / 2, middle + CLICKED_SIDE / 2 - 1];
  return { x: ends(x), z: ends(z) };
}

/** Gives the area as a schematic, or undefined for Cancel. If an area makes no build, it says why and asks again. */
async function askForArea(
  studio: Studio,
  world: WorldOutline,
  files: Source[],
  task: Task,
): Promise<Source | undefined> {
  const fromOrigin = ({ x, z }: WorldOutline['regions'][number]): number => Math.hypot(x + 0.5, z + 0.5);
  const first = world.regions.reduce((best, each) => (fromOrigin(each) < fromOrigin(best) ? each : best));
  // The corner of that region which is nearest to the origin, around which a world is generated first.
  const start = (region: number): number =>
    (region + 0.5) * REGION_BLOCKS + (region < 0 ? 1 : -1) * ((REGION_BLOCKS - CLICKED_SIDE) / 2);
  let area = squareAround(start(first.x), start(first.z));
  let view = viewAround(world, area.x[0], area.z[0]);
  const map = new WorldMap(world, files, task);
  await map.draw(view);
  const land = map.landNear(start(first.x), start(first.z));
  if (land) area = squareAround(...land);

  let refusal: string | undefined;
  const draw = (again: () => void): TemplateResult => {
    const set = (to: WorldArea): void => {
      area = { y: area.y, ...to };
      refusal = undefined;
      again();
    };
    const type = (axis: 'x' | 'z', end: number, value: number): void => {
      const ends: Pair = [...area[axis]];
      const shift = Math.floor(value) - ends[end];
      // A corner that is typed far away takes the other along.
      if (Math.abs(ends[1 - end] - value) >= REGION_BLOCKS * 2) ends[1 - end] += shift;
      ends[end] += shift;
      area = { ...area, [axis]: ends };
      refusal = undefined;
      view = viewAround(world, area.x[0], area.z[0]);
      map.draw(view).catch((error) => studio.messages.fail(error));
      again();
    };
    const field = (label: string, axis: 'x' | 'z', end: number): TemplateResult =>
      numberField(label, "In the world's coordinates", area[axis][end], '', (value) => type(axis, end, value));
    const size = [area.x, area.z].map(([a, b]) => count(Math.abs(a - b) + 1)).join(' × ');
    const lacksEntities = !world.regions.some(({ hasEntities }) => hasEntities);
    return html`<figure>${mapBox(map.canvas, view, area, set)}<figcaption>North is up. Pink dots are furniture.</figcaption></figure>
      <p role="status">${size} blocks. Drag on the map, or type the corners to go elsewhere.</p>
      ${refusal ? html`<p class="error" role="alert">${refusal}</p>` : nothing}
      ${lacksEntities ? html`<p>No entities folder came with it, so it holds no furniture.</p>` : nothing}
      ${[field('From X', 'x', 0), field('From Z', 'z', 0), field('To X', 'x', 1), field('To Z', 'z', 1)]}
      ${confirmation('Open')}`;
  };
  while (await showLiveDialog(`Open an area of ${world.name}`, draw)) {
    try {
      return await inWorker<Source, OwnJobs>('furniture', task, (jobs, report) =>
        jobs.cutOutArea(files, world.name, area, report),
      );
    } catch (error) {
      task.signal?.throwIfAborted();
      refusal = (error as Error).message;
    }
  }
  return undefined;
}

function mapBox(
  canvas: HTMLCanvasElement,
  view: View,
  area: WorldArea,
  set: (area: WorldArea) => void,
): TemplateResult {
  const [west, north] = [view.x[0] * REGION_BLOCKS, view.z[0] * REGION_BLOCKS];
  const startDrag = (start: PointerEvent): void => {
    const box = canvas.getBoundingClientRect();
    const blockAt = ({ clientX, clientY }: PointerEvent): Pair => [
      west + Math.floor(((clientX - box.left) / box.width) * canvas.width),
      north + Math.floor(((clientY - box.top) / box.height) * canvas.height),
    ];
    const follow = (now: PointerEvent): void => {
      const [[x0, z0], [x1, z1]] = [start, now].map(blockAt);
      const isClick = Math.hypot(now.clientX - start.clientX, now.clientY - start.clientY) < MIN_DRAG;
      const ordered = (a: number, b: number): Pair => [Math.min(a, b), Math.max(a, b)];
      set(isClick ? squareAround(x0, z0) : { x: ordered(x0, x1), z: ordered(z0, z1) });
    };
    followPointer(canvas, start, follow);
  };
  const span = (ends: Pair, from: number, whole: number): string[] =>
    [Math.min(...ends) - from, Math.abs(ends[1] - ends[0]) + 1].map((blocks) => `${(100 * blocks) / whole}%`);
  const [left, width] = span(area.x, west, canvas.width);
  const [top, height] = span(area.z, north, canvas.height);
  return html`<div class="crop" @pointerdown=${startDrag}>${canvas}<span style=${styleMap({ left, top, width, height })}></span></div>`;
}

/** Draws each region once, in the worker. */
class WorldMap {
  readonly canvas = Object.assign(document.createElement('canvas'), {
    className: 'world-map',
    ariaLabel: 'The world from above',
  });
  readonly #tiles = new Map<string, ImageData>();
  readonly #world: WorldOutline;
  readonly #files: Source[];
  readonly #task: Task;
  #view: View | undefined;

  constructor(world: WorldOutline, files: Source[], task: Task) {
    this.#world = world;
    this.#files = files;
    this.#task = task;
  }

  /** The corner of the generated chunk that is nearest to a block, among the regions that have been drawn. */
  landNear(x: number, z: number): Pair | undefined {
    const chunks = REGION_BLOCKS / CHUNK_BLOCKS;
    const corners = [...this.#tiles].flatMap(([key, { data }]) => {
      const [west, north] = key.split(' ').map((region) => Number(region) * REGION_BLOCKS);
      return Array.from({ length: chunks * chunks }, (_, chunk) => [chunk % chunks, Math.floor(chunk / chunks)])
        .map((cell) => cell.map((index) => index * CHUNK_BLOCKS))
        .filter(([across, down]) => data[4 * (down * REGION_BLOCKS + across) + 3] > 0)
        .map(([across, down]): Pair => [west + across, north + down]);
    });
    const distance = ([cornerX, cornerZ]: Pair): number => Math.hypot(cornerX - x, cornerZ - z);
    return corners.sort((a, b) => distance(a) - distance(b))[0];
  }

  async draw(view: View): Promise<void> {
    this.#view = view;
    const side = ([low, high]: Pair): number => (high - low + 1) * REGION_BLOCKS;
    Object.assign(this.canvas, { width: side(view.x), height: side(view.z) });
    const holds = ([low, high]: Pair, at: number): boolean => low <= at && at <= high;
    const shown = this.#world.regions.filter(({ x, z }) => holds(view.x, x) && holds(view.z, z));
    const missing = shown.filter(({ x, z }) => !this.#tiles.has(`${x} ${z}`));
    const drawn = await inWorker<Uint8Array[], OwnJobs>('furniture', this.#task, (jobs, report) =>
      jobs.drawRegions(this.#files, this.#world.name, missing, report),
    );
    for (const [index, { x, z }] of missing.entries())
      this.#tiles.set(`${x} ${z}`, new ImageData(new Uint8ClampedArray(drawn[index]), REGION_BLOCKS));
    if (this.#view !== view) return;
    for (const { x, z } of shown) {
      const tile = this.#tiles.get(`${x} ${z}`);
      const [left, top] = [x - view.x[0], z - view.z[0]].map((regions) => regions * REGION_BLOCKS);
      if (tile) this.canvas.getContext('2d')?.putImageData(tile, left, top);
    }
  }
}
