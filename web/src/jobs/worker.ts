// The worker's side. It keeps only decoded assets between jobs, so ending it loses nothing.
import { zip } from './files.ts';
import { withTextures } from './gather.ts';
import { findModulesBy } from './modules.ts';
import { open, openRead, type ReadFile, type Wanted } from './opening.ts';
import { amongFiles, atUrl } from './origins.ts';
import type { AnyRunner, Helpers } from './runner.ts';
import { serveApi } from './serving.ts';
import type { Report, Source, Sourced } from './types.ts';

/** What every workspace's worker can do. */
export interface WorkerJobs
  extends Pick<
    AnyRunner,
    'run' | 'runShard' | 'export' | 'restore' | 'save' | 'usedSources' | 'sampleSources' | 'editsTo' | 'restoreSample'
  > {
  /** A host's bundler may have moved the worker away from the wasm, so the page finds and compiles that. It starts the helpers too. */
  load(compile: (name: string) => Promise<WebAssembly.Module>, cores: number, help: Helpers['run']): Promise<void>;
  /** Opens `chosen`, and looks for its side files among `all`. */
  openFiles(chosen: Source, all: Source[], wanted: Wanted, report: Report): Promise<Sourced | ReadFile>;
  /** The file itself is not fetched again if it has been `downloaded`. */
  openUrl(url: string, report: Report, downloaded?: Blob): Promise<Sourced | ReadFile>;
  /** Takes over from the worker of another workspace. */
  openRead(file: ReadFile, report: Report): Promise<Sourced>;
  zip: typeof zip;
  withTextures: typeof withTextures;
}

/** Answers the page with the jobs that all share and a workspace's `own`, which may replace `openFiles`. */
export function serve(runner: AnyRunner, own: object = {}): void {
  runner.keepsAssets = true;
  const shared: WorkerJobs = {
    load(compile, cores, run) {
      runner.helpers = { cores, run };
      findModulesBy(compile);
      return runner.start();
    },
    openFiles: (chosen, all, wanted, report) => open(runner, amongFiles(chosen, all), wanted, report),
    openUrl(url, report, downloaded) {
      const origin = atUrl(url, report);
      return open(runner, downloaded ? { ...origin, read: async () => downloaded } : origin, {}, report);
    },
    openRead: (file, report) => openRead(runner, file, undefined, report),
    run: runner.run.bind(runner),
    runShard: runner.runShard.bind(runner),
    export: runner.export.bind(runner),
    restore: runner.restore.bind(runner),
    save: runner.save.bind(runner),
    usedSources: runner.usedSources.bind(runner),
    sampleSources: runner.sampleSources.bind(runner),
    editsTo: runner.editsTo.bind(runner),
    restoreSample: runner.restoreSample.bind(runner),
    zip,
    withTextures,
  };
  serveApi({ ...shared, ...own });
}
