import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeDemo } from './demo.mjs';
import { packEngines } from './engines.mjs';
import { listFolderFiles } from './folders.mjs';
import { MODULES, RUNTIME_MODULE, WORKERS, writeRegistry } from './registry.mjs';
import { filesUnder, integrityOf, writeRelease } from './release.mjs';
import { run } from './run.mjs';

/** @typedef {import('esbuild').BuildOptions} Options */

/** @type {import('esbuild').Plugin} */
const shadowStyles = {
  name: 'styles of a shadow root, as text',
  setup({ onLoad, esbuild }) {
    onLoad({ filter: /\.shadow\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(readFileSync(path), { loader: 'css', minify: true });
      return { contents: code, loader: 'text' };
    });
  },
};

/** @type {Options} */
const SHARED = {
  bundle: true,
  format: 'esm',
  // For Safari, esbuild adds the prefixes that styles still need.
  target: ['es2022', 'safari17'],
  outdir: 'pkg',
  logLevel: 'warning',
  plugins: [shadowStyles],
};

/** @type {Options[]} */
const BUNDLES = [
  // The element comes in pieces, each downloaded when it is needed. They lie beside the wasm that they name.
  {
    ...SHARED,
    minify: true,
    splitting: true,
    metafile: true,
    chunkNames: 'element-[name]-[hash]',
    entryPoints: { element: 'web/src/entries/element.ts', folder: 'web/src/entries/folder.ts' },
  },
  // Each of these stands alone, so that a host's bundler can copy a worker as one file.
  {
    ...SHARED,
    minify: true,
    loader: { '.html': 'copy', '.svg': 'copy', '.webmanifest': 'copy' },
    entryPoints: [
      { in: 'web/index.html', out: 'index' },
      { in: 'web/embed.html', out: 'embed' },
      { in: 'web/report.html', out: 'report' },
      { in: 'web/report.css', out: 'report' },
      { in: 'web/embed.css', out: 'embed' },
      { in: 'web/icon.svg', out: 'icon' },
      { in: 'web/studio.webmanifest', out: 'studio' },
      { in: 'web/src/entries/api.ts', out: 'api' },
      { in: 'web/src/entries/embed.ts', out: 'embed' },
      { in: 'web/src/entries/report.ts', out: 'report' },
      ...WORKERS,
      { in: 'web/src/entries/studio.ts', out: 'studio' },
      { in: 'web/src/entries/studio.css', out: 'studio' },
    ],
  },
  {
    ...SHARED,
    minify: true,
    external: ['three'],
    entryPoints: { runtime: 'web/src/entries/runtime.ts', three: 'web/src/entries/three.ts' },
  },
  {
    ...SHARED,
    platform: 'node',
    entryPoints: { cli: 'web/src/entries/cli.ts', 'api.node': 'web/src/entries/api.node.ts' },
    // Commander is CommonJS, and requires Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  },
];

/** The source of each file of types that ships. */
const DECLARATIONS = {
  element: 'element/api.d.ts',
  api: 'api/api.d.ts',
  runtime: 'runtime/types.d.ts',
  three: 'three/types.d.ts',
};

/**
 * Fills pkg/ with all but the wasm.
 * @returns {Promise<void>}
 */
export async function bundle() {
  const { build } = await import('esbuild');
  const kept = ['README.md', ...[...MODULES, RUNTIME_MODULE].map((name) => `${name}.wasm`)];
  for (const name of readdirSync('pkg')) if (!kept.includes(name)) rmSync(`pkg/${name}`, { recursive: true });
  writeRegistry();
  const release = writeRelease();
  const [{ metafile }] = await Promise.all(BUNDLES.map((options) => build(options)));
  if (metafile) listFolderFiles(metafile, release);
  // A reload asks for the page again, and may take its script from a cache.
  const page = readFileSync('pkg/index.html', 'utf8');
  writeFileSync('pkg/index.html', page.replace(/"(studio\.(?:js|css))"/g, `"$1?release=${release}"`));
  chmodSync('pkg/cli.js', 0o755);
  for (const [name, source] of Object.entries(DECLARATIONS)) {
    const text = readFileSync(`web/src/${source}`, 'utf8').replaceAll('../runtime/types.d.ts', './runtime.js');
    writeFileSync(`pkg/${name}.d.ts`, text);
  }
  await writeElementManifest();
  run('npx', 'eleventy', '--quiet', '--config=docs/site/config.mjs');
  await writeDemo();
  await packEngines();
  await build({
    ...SHARED,
    format: 'iife',
    entryPoints: { offline: 'web/src/offline/worker.ts' },
    define: { FILES: JSON.stringify(offlineFiles()), RELEASE: JSON.stringify(release) },
  });
}

/**
 * What the service worker keeps, with the hash of each.
 * @returns {Record<string, string>}
 */
function offlineFiles() {
  const unused = /^(cli|api|custom-|README|runtime\.(js|wasm)$|three|godot\/|unity\/|manual\/walk\/)|\.d\.ts$/;
  const paths = filesUnder('pkg').filter((path) => !unused.test(path));
  return Object.fromEntries(paths.map((path) => [path, integrityOf(readFileSync(`pkg/${path}`))]));
}

/**
 * From the element's declarations, for editors and documentation tools.
 * @returns {Promise<void>}
 */
async function writeElementManifest() {
  // @ts-expect-error: its declarations leave out what it exports.
  const { create, ts } = await import('@custom-elements-manifest/analyzer');
  const source = readFileSync('pkg/element.d.ts', 'utf8');
  const manifest = create({ modules: [ts.createSourceFile('pkg/element.js', source, ts.ScriptTarget.Latest, true)] });
  writeFileSync('pkg/custom-elements.json', JSON.stringify(manifest, null, 2));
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
