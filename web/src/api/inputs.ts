// From what callers give to what the jobs take.
import type { Shot } from '../generated/engine.js';
import { amongFiles, atUrl, type Origin } from '../jobs/origins.ts';
import { startEngine, startFiles } from '../jobs/start.ts';
import type { Report, Source } from '../jobs/types.ts';
import type { Camera, Input, OpenOptions, Point } from './api.d.ts';

let atAddress = (address: string | URL, report: Report): Origin =>
  atUrl(new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href).href, report);

/** Node's entry says how it reads a path. */
export function readAddressesWith(read: typeof atAddress): void {
  atAddress = read;
}

interface Reader {
  report: Report;
  origin(input: Input): Origin;
  source(input: Input): Promise<Source>;
}

/** Readies the wasm modules that read files and compute. */
export async function reader({ sideFiles = [], onProgress: report = () => {} }: OpenOptions): Promise<Reader> {
  await Promise.all([startFiles(), startEngine()]);
  const sourceOf = (blob: File): Source => ({ path: blob.webkitRelativePath || blob.name, blob });
  const origin = (input: Input): Origin => {
    if (typeof input === 'string' || input instanceof URL) return atAddress(input, report);
    if (input instanceof File) return amongFiles(sourceOf(input), sideFiles.map(sourceOf));
    throw new TypeError("An input is a URL, a path or a File. Give bytes a name, as new File([bytes], 'hero.glb').");
  };
  return { report, origin, source: async (input) => ({ path: origin(input).name, blob: await origin(input).read() }) };
}

export function triple(point: Point): [number, number, number] {
  const [x, y, z] = 'x' in point ? [point.x, point.y, point.z] : point;
  if (![x, y, z].every(Number.isFinite)) throw new RangeError(`(${x}, ${y}, ${z}) is not a point.`);
  return [x, y, z];
}

export function shotOf({ eye, target, fov = 60, aspect = 16 / 9 }: Camera): Shot {
  const shot = { eye: triple(eye), target: triple(target), fov, aspect };
  if (`${shot.eye}` === `${shot.target}`) throw new RangeError("A camera's eye and target are the same point.");
  if (!(fov > 0 && fov < 180 && aspect > 0))
    throw new RangeError("A camera's fov is from 0 to 180, and its aspect is over 0.");
  return shot;
}
