import { chmodSync, copyFileSync } from 'node:fs';

/** @type {import('esbuild').BuildOptions} */
const SHARED = { bundle: true, format: 'esm', target: 'es2022', outdir: 'pkg', logLevel: 'warning' };

/**
 * Each bundle stands alone, so that a host's bundler can copy the worker as one file.
 * @type {import('esbuild').BuildOptions[]}
 */
const BUNDLES = [
  {
    ...SHARED,
    minify: true,
    loader: { '.html': 'copy', '.svg': 'copy' },
    entryPoints: [
      { in: 'web/index.html', out: 'index' },
      { in: 'web/icon.svg', out: 'icon' },
      { in: 'web/src/element/index.ts', out: 'element' },
      { in: 'web/src/jobs/worker.ts', out: 'worker' },
      { in: 'web/src/studio/main.ts', out: 'studio' },
      { in: 'web/src/studio/styles/index.css', out: 'studio' },
    ],
  },
  {
    ...SHARED,
    platform: 'node',
    entryPoints: [{ in: 'web/src/cli/main.ts', out: 'cli' }],
    // Commander is CommonJS, and requires Node's own modules.
    banner: { js: "import { createRequire } from 'node:module';\nconst require = createRequire(import.meta.url);" },
  },
];

/**
 * Bundles the TypeScript into pkg/.
 * @returns {Promise<void>}
 */
export async function bundle() {
  const { build } = await import('esbuild');
  await Promise.all(BUNDLES.map((options) => build(options)));
  copyFileSync('web/src/element/api.d.ts', 'pkg/element.d.ts');
  chmodSync('pkg/cli.js', 0o755);
}

/**
 * Bundles again, unminified, whenever a source file changes.
 * @returns {Promise<void>}
 */
export async function watchBundles() {
  const { context } = await import('esbuild');
  for (const options of BUNDLES) {
    await (await context({ ...options, minify: false, sourcemap: 'inline', logLevel: 'info' })).watch();
  }
}
