// The worker keeps nothing between jobs, so ending it loses nothing.
import { expose } from 'comlink';
import * as engine from './engine.ts';
import * as files from './files.ts';
import { amongFiles, atUrl } from './origins.ts';
import type { Opened, Report, Source } from './types.ts';

const jobs = {
  engine,
  files: {
    ...files,
    openFiles: (chosen: Source, all: Source[], report: Report): Promise<Opened> =>
      files.open(amongFiles(chosen, all), report),
    openUrl: (url: string, report: Report): Promise<Opened> => files.open(atUrl(url, report), report),
  },
};

/** What the worker can do, by the wasm module that does it. */
export type Jobs = typeof jobs;

expose(jobs);
postMessage('ready');
