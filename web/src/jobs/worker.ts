// The worker's side. It keeps only decoded assets between jobs, so ending it loses nothing.
import { expose } from 'comlink';
import { zip } from './files.ts';
import { findModulesBy } from './modules.ts';
import { open, openRead, type ReadFile, type Wanted } from './opening.ts';
import { amongFiles, atUrl } from './origins.ts';
import type { AnyRunner } from './runner.ts';
import type { Report, Source, Sourced } from './types.ts';

/** What every workspace's worker can do. */
export interface WorkerJobs
  extends Pick<
    AnyRunner,
    'run' | 'export' | 'restore' | 'save' | 'usedSources' | 'sampleSources' | 'editsTo' | 'restoreSample'
  > {
  /** A host's bundler may have moved the worker away from the wasm, so the page finds and compiles that. */
  load(compile: (name: string) => Promise<WebAssembly.Module>): Promise<void>;
  /** Opens `chosen`, and looks for its side files among `all`. */
  openFiles(chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Sourced | ReadFile>;
  openUrl(url: string, report: Report): Promise<Sourced | ReadFile>;
  /** Takes over from the worker of another workspace. */
  openRead(file: ReadFile, report: Report): Promise<Sourced>;
  zip: typeof zip;
}

/** Answers the page with the jobs that all share and a workspace's `own`, which may replace `openFiles`. */
export function serve(runner: AnyRunner, own: object = {}): void {
  runner.keepsAssets = true;
  const shared: WorkerJobs = {
    load(compile) {
      findModulesBy(compile);
      return runner.start();
    },
    openFiles: (chosen, all, wanted, report) => open(runner, amongFiles(chosen, all), wanted, report),
    openUrl: (url, report) => open(runner, atUrl(url, report), {}, report),
    openRead: (file, report) => openRead(runner, file, undefined, report),
    run: runner.run.bind(runner),
    export: runner.export.bind(runner),
    restore: runner.restore.bind(runner),
    save: runner.save.bind(runner),
    usedSources: runner.usedSources.bind(runner),
    sampleSources: runner.sampleSources.bind(runner),
    editsTo: runner.editsTo.bind(runner),
    restoreSample: runner.restoreSample.bind(runner),
    zip,
  };
  expose({ ...shared, ...own });
  postMessage('ready');
}
