// From what callers give to what the jobs take.
import type { CameraView } from '../generated/files.js';
import { startFiles } from '../jobs/files.ts';
import { amongFiles, atUrl, type Origin } from '../jobs/origins.ts';
import type { Report, Source } from '../jobs/types.ts';
import type { Camera, Input, OpenOptions, Point } from './api.d.ts';
import * as is from './checks.ts';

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

/** Checks a call's file and its options. */
export async function reader(file: Input, options: OpenOptions, checks: Record<string, is.Check>): Promise<Reader> {
  await startFiles();
  is.required(is.input)(file, 'The first argument');
  is.fields({ ...checks, sideFiles: is.listOf(is.file), onProgress: is.callback })(options, 'options');
  const { sideFiles = [], onProgress: report = () => {} } = options;
  const sourceOf = (blob: File): Source => ({ path: blob.webkitRelativePath || blob.name, blob });
  const origin = (input: Input): Origin =>
    input instanceof File ? amongFiles(sourceOf(input), sideFiles.map(sourceOf)) : atAddress(input, report);
  return { report, origin, source: async (input) => ({ path: origin(input).name, blob: await origin(input).read() }) };
}

export function triple(point: Point): [number, number, number] {
  return 'x' in point ? [point.x, point.y, point.z] : [point[0], point[1], point[2]];
}

const checkCamera = is.required(
  is.fields({
    eye: is.point,
    target: is.point,
    fov: is.number('from 0 to 180 degrees', (fov) => fov > 0 && fov < 180),
    aspect: is.positive,
  }),
);

export function cameraViewOf(camera: Camera): CameraView {
  checkCamera(camera, 'camera');
  const { eye, target, fov = 60, aspect = 16 / 9 } = camera;
  const view = { eye: triple(eye), target: triple(target), fov, aspect };
  if (`${view.eye}` === `${view.target}`) throw new RangeError("A camera's eye and target are the same point.");
  return view;
}
