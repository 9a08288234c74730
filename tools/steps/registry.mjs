// From web/workspaces.json, the tables through which the entry points reach each workspace's folder.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

/** @type {string[]} */
export const WORKSPACES = Object.keys(JSON.parse(readFileSync('web/workspaces.json', 'utf8')));
export const BINDINGS = 'web/src/generated';
const REGISTRY = 'web/src/registry';

/** Those with a small module that only opens a GLB. */
export const READERS = WORKSPACES.filter((id) => existsSync(`crate/workspace/${id}/src/bin/reader.rs`));
/** The modules that are built for size alone. */
export const SMALL_MODULES = [...WORKSPACES.map((id) => `${id}-viewer`), ...READERS.map((id) => `${id}-reader`)];
export const WORKSPACE_MODULES = [...WORKSPACES.flatMap((id) => [id, `${id}-jobs`]), ...SMALL_MODULES];
export const SHARED_MODULES = ['files', 'convert'];
/** It has a loader of its own, so that a game's bundler copies no other module. */
export const RUNTIME_MODULE = 'runtime';
export const MODULES = [...SHARED_MODULES, ...WORKSPACE_MODULES];
export const WORKERS = [
  ...WORKSPACES.map((id) => ({ in: `web/src/workspace/${id}/worker.ts`, out: `worker-${id}` })),
  ...WORKSPACES.map((id) => ({ in: `${REGISTRY}/sampler-${id}.ts`, out: `sampler-${id}` })),
  ...READERS.map((id) => ({ in: `${REGISTRY}/reader-${id}.ts`, out: `reader-${id}` })),
];

/** @returns {void} */
export function writeRegistry() {
  rmSync(REGISTRY, { recursive: true, force: true });
  for (const folder of [BINDINGS, REGISTRY]) mkdirSync(folder, { recursive: true });
  /** @type {(name: string, ...lines: string[]) => void} */
  const write = (name, ...lines) => writeFileSync(`${REGISTRY}/${name}`, `${lines.join('\n')}\n`);
  /** @type {(file: string) => string[]} */
  const having = (file) => WORKSPACES.filter((id) => existsSync(`web/src/workspace/${id}/${file}`));
  /** @type {(name: string, file: string, symbol: string, declaration: string, type: string) => void} */
  const writeList = (name, file, symbol, declaration, type) =>
    write(
      name,
      type,
      ...having(file).map((id) => `import { ${symbol} as ${id} } from '../workspace/${id}/${file}';`),
      `export const ${declaration} = [${having(file).join(', ')}];`,
    );

  /** @type {(name: string, path: (id: string) => string) => string} */
  const loaders = (name, path) =>
    `export const ${name} = { ${WORKSPACES.map((id) => `${id}: () => import('../${path(id)}')`).join(', ')} };`;
  write(
    'viewers.ts',
    loaders('DEFINITIONS', (id) => `workspace/${id}/viewer.ts`),
    loaders('FULL', (id) => `generated/${id}.js`),
    loaders('SMALL', (id) => `generated/${id}-viewer.js`),
  );
  const studioType = "import type { StudioDefinition } from '../studio/definition.ts';";
  writeList('studio.ts', 'studio/index.ts', 'definition', 'WORKSPACES: StudioDefinition[]', studioType);
  write('studio.css', ...having('studio/style.css').map((id) => `@import "../workspace/${id}/studio/style.css";`));
  write(
    'commands.ts',
    "import type { CommandDefinition } from '../cli/definition.ts';",
    ...having('command.ts').map((id) => `import { command as ${id} } from '../workspace/${id}/command.ts';`),
    `export const COMMANDS: Record<string, CommandDefinition> = { ${having('command.ts').join(', ')} };`,
  );
  write('api.ts', ...having('api.ts').map((id) => `export * from '../workspace/${id}/api.ts';`));
  for (const id of WORKSPACES) {
    write(
      `sampler-${id}.ts`,
      `import * as wasm from '../generated/${id}.js';`,
      "import { serveSample } from '../jobs/sampler.ts';",
      'serveSample(wasm);',
    );
  }
  for (const id of READERS) {
    write(
      `reader-${id}.ts`,
      `import * as wasm from '../generated/${id}-reader.js';`,
      "import { serveReader } from '../jobs/reader.ts';",
      'serveReader(wasm);',
    );
  }

  // Each URL is a literal, which is the only form that a host's bundler follows.
  /** @type {(name: string, files: string[]) => void} */
  const writeUrls = (name, files) => {
    const urls = files.map((file) => `  '${file}': () => new URL('./${file}', import.meta.url),\n`);
    writeFileSync(`${BINDINGS}/${name}`, `export const URLS: Record<string, () => URL> = {\n${urls.join('')}};\n`);
  };
  writeUrls(
    'module-urls.ts',
    MODULES.map((name) => `${name}.wasm`),
  );
  writeUrls(
    'worker-urls.ts',
    WORKERS.map(({ out }) => `${out}.js`),
  );
}
