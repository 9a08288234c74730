// From what callers give to what the jobs take.
import { startFiles } from '../jobs/files.ts';
import { amongFiles, atUrl, type Origin } from '../jobs/origins.ts';
import type { Report, Source } from '../jobs/types.ts';
import { CAMERA_LENGTH, writeCamera } from '../runtime/camera.ts';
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

const cameraNumbers = new Float32Array(CAMERA_LENGTH);

/** A camera as wasm takes it. It is valid until the next call. */
export function numbersOf(camera: Camera): Float32Array {
  writeCamera(camera, cameraNumbers, 0);
  return cameraNumbers;
}
