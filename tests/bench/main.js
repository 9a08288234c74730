// Measures whatever is in pkg/, in Chromium. docs/performance.md gives the method.
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { launchOptions } from '../../tools/steps/browser.mjs';
import { WORKSPACES } from '../../tools/steps/wasm.mjs';
import { schematic } from '../support/builds.js';
import { grid, SIDE } from '../support/levels.js';
import { builder, saved, tube } from '../support/models.js';
import { hasRealFiles, realFile } from '../support/shared.js';
import { serveFolder } from '../support/site.js';
import { stems } from './stems.js';
import { median, ROUNDS, WARM_UP } from './timing.js';
import { WORLD_SIZE, WORLDS } from './worlds.js';

const atLeast = (name, value, target) => ({ name, value, target, met: value >= target });
const under = (name, value, target) => ({ name, value, target, met: value < target });
const reported = (name, value) => ({ name, value, target: null, met: true });

/** A folded limb, and a sleeve that is the same a centimetre further out. */
function limb(around, rings) {
  const { document, accessor, node } = builder();
  for (const [name, gap] of Object.entries({ Body: 0, Shirt: 0.01 })) {
    const { points, corners } = tube(1, 0, 1.6, around, rings);
    const folded = points.map(([x, y, z]) => {
      const radius = 0.18 + gap + 0.03 * Math.sin(5 * y + 2 * x) + 0.006 * Math.sin(60 * y + 9 * z);
      return [x * radius, y, z * radius];
    });
    const primitive = document.createPrimitive().setIndices(accessor(corners, Uint32Array));
    node(name, primitive.setAttribute('POSITION', accessor(folded)));
  }
  return document;
}

async function computing(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const measure = (name) => page.evaluate(async (name) => (await import('./page.js'))[name](), name);
  const [rays, brush] = [await measure('rays'), await measure('brush')];
  await page.close();
  return [
    reported('BVH build, ms', rays.build.ours),
    reported('BVH build in three-mesh-bvh, ms', rays.build.peer),
    atLeast('BVH build, times as fast', rays.build.peer / rays.build.ours, 1.5),
    reported('Short rays, ms', rays.cast.ours),
    reported('Short rays in three-mesh-bvh, ms', rays.cast.peer),
    atLeast('Short rays, times as fast', rays.cast.peer / rays.cast.ours, 10),
    under('Largest difference between their distances, mm', rays.disagreement * 1000, 0.01),
    under('Short rays that slip through', rays.missed.ours, 1),
    reported('Short rays that slip through in three-mesh-bvh', rays.missed.peer),
    under('Brush step, ms', brush.step, 2),
    reported('Brush step, mean with stalls, ms', brush.meanStep),
    reported('First brush hover on a new pose, ms', brush.hover),
  ];
}

/** Of the real outfits if they are there, and else of the sample. */
async function masking(browser, url, outfits) {
  const page = await browser.newPage({
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    viewport: { width: 1280, height: 720 },
  });
  await page.goto(`${url}blank.html`);
  const times = [];
  for (const name of outfits)
    times.push(await page.evaluate(async (name) => (await import('./page.js')).methods(name), name));
  const slowest = (method) => Math.max(...times.map((time) => time[method]));

  await page.goto(url);
  const button = page.getByRole('button', { name: 'Auto', exact: true });
  await button.hover();
  // The frames before and after are left out: here they are drawn in software.
  const stall = await button.evaluate(async (button) => {
    await new Promise((drawn) => setTimeout(drawn, 3000));
    let [last, longest] = [performance.now(), 0];
    button.click();
    await Promise.resolve();
    while (document.querySelector('.activity')) {
      [last, longest] = [performance.now(), Math.max(longest, performance.now() - last)];
      await new Promise((tick) => setTimeout(tick));
    }
    return longest;
  });
  await page.close();
  const which = outfits[0] ? 'the slowest outfit' : 'the sample';
  return [
    under(`Pose-safe Auto on ${which}, ms`, slowest('poses'), 1000),
    under(`Probes on ${which}, ms`, slowest('probes'), 100),
    under('Longest stall of the page during Auto, ms', stall, 50),
  ];
}

async function rooms(browser, url, folder) {
  const [columns, rows] = [40, 25];
  await saved(grid(columns, rows, 100), join(folder, 'grid.glb'));
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const found = await page.evaluate(async (size) => (await import('./page.js')).rooms(...size), [columns, rows, SIDE]);
  await page.close();
  const { rooms, objects, problems } = found.report;
  if (rooms !== 1000 || objects !== 100_000) throw new Error(`The level has ${rooms} rooms and ${objects} objects.`);
  return [
    under('One view of 1,000 rooms and 100,000 objects, ms', found.view, 0.5),
    under('The slowest of 1,000 such views, ms', found.slowestView, 0.5),
    reported('Most objects drawn in one of them', found.mostDrawn),
    reported('One view with room culling off, ms', found.unculled),
    under("Listing that level's problems, ms", found.problems, 2000),
    under(
      'Errors listed for that level, which is sound',
      problems.filter(({ severity }) => severity === 'error').length,
      1,
    ),
    reported('Reading that level from its GLB, ms', found.open),
  ];
}

const callIn = (page, ...call) =>
  page.evaluate(async ([module, name, argument]) => (await import(`./${module}.js`))[name](argument), call);

/** Runs the functions of a module. Each has a page of its own, so that the memory is its alone. */
const measurer = (browser, url, module) => async (name, argument) => {
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const result = await callIn(page, module, name, argument);
  await page.close();
  return result;
};

async function vegetation(browser, url) {
  const measure = measurer(browser, url, 'vegetation');
  const [valley, million] = [await measure('valley'), await measure('million')];
  return [
    ...['Trees', 'Bushes', 'Reeds'].map((name, place) => reported(`${name} in the valley`, valley.counts[place])),
    reported('Placing them, ms', valley.ours),
    reported('As many bare points in fast-2d-poisson-disk-sampling, ms', valley.peer),
    atLeast('The valley, times as fast', valley.peer / valley.ours, 2),
    under('A brush step placed again, ms', valley.brush, 8),
    under('The same with the temperate preset, ms', valley.presetBrush, 8),
    atLeast('Plants in the large field', million.plants, 1e6),
    reported('Placing them, ms', million.ours),
    reported(`${million.points} bare points in the peer, ms`, million.peer),
    atLeast('A million plants, times as fast', million.peer / million.ours, 10),
    under('Bytes a plant', million.bytes, 64),
    under('Baking maps of 1024², ms', million.bake, 2000),
    reported('Culling them to a draw list, ms', million.cull),
    reported('The same in @three.ez/instanced-mesh, ms', million.peerCull),
    atLeast('Culling, times as fast', million.peerCull / million.cull, 30),
    under('Instances kept, against the peer', million.kept / million.peerKept, 1.1),
  ];
}

/** The CPU time of a frame, and what the function that sets it up gives. Software draws on the same cores, so the time on the wall would mostly be its. */
const frameTimer = (browser, url, module) => async (name, argument) => {
  const page = await browser.newPage();
  const [session, times] = [await page.context().newCDPSession(page), []];
  await page.goto(`${url}blank.html`);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const call = (name, argument) => callIn(page, module, name, argument);
  const clock = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value * 1000;
  const count = await call(name, argument);
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    const before = await clock();
    await call('frames', 8);
    times.push(((await clock()) - before) / 8);
    await call('finish');
  }
  await page.close();
  return [median(times.slice(WARM_UP)), count];
};

async function living(browser, url, folder) {
  await saved(stems(), join(folder, 'stem.glb'));
  await saved(stems(900), join(folder, 'stems.glb'));
  const measure = frameTimer(browser, url, 'living');
  const [[ours, swaying], [separate], [peer]] = [
    await measure('bones'),
    await measure('skins'),
    await measure('three'),
  ];
  const [time, blades] = await measure('grass');
  return [
    atLeast('Stems that sway by instance bones', swaying, 900),
    reported('A frame of them, ms of CPU', ours),
    reported('900 separately skinned, ms', separate),
    reported('The same in three.js, ms', peer),
    atLeast('Instance bones, times as fast as skins here', separate / ours, 20),
    atLeast('Instance bones, times as fast as skins in three.js', peer / ours, 20),
    atLeast('Blades of grass', blades, 80_000),
    under('A frame of them, ms of CPU', time, 1),
  ];
}

async function furniture(browser, url, folder) {
  const hills = (x, y, z) => Number(y < 14 + 9 * Math.sin(x / 17) * Math.cos(z / 23) || (y === 255 && x === z));
  const large = hasRealFiles
    ? readFileSync(realFile('builds/large_schematic.schem'))
    : schematic([256, 256, 256], hills);
  writeFileSync(join(folder, 'large.schem'), large);
  for (const [name, blockAt] of Object.entries(WORLDS))
    writeFileSync(join(folder, `${name}.schem`), schematic(WORLD_SIZE, blockAt));
  const measure = measurer(browser, url, 'furniture');
  const results = [];
  for (const world of Object.keys(WORLDS)) {
    const { ours, peer, differing, tick, raysPerTick } = await measure('culling', world);
    results.push(
      reported(`70,000 voxel rays in the ${world}, ms`, ours),
      reported('The same in fast-voxel-raycast, ms', peer),
      atLeast(`Voxel rays in the ${world}, times as fast`, peer / ours, 2),
      reported('Rays on which the two differ', differing),
      under(`A still player's tick among 10,000 pieces in the ${world}, ms`, tick, 0.5),
      reported('Rays a tick there', raysPerTick),
    );
  }
  const { time, megabytes } = await measure('opening');
  return [
    ...results,
    under('Opening a build of 256³, ms', time, 2000),
    under('Wasm memory after that, MB', megabytes, 200),
  ];
}

async function detail(browser, url) {
  const measure = measurer(browser, url, 'detail');
  const [siege, settling] = [await measure('siege'), await measure('settling')];
  const results = [
    under('Levels for 100,000 objects, ms', await measure('levels'), 1),
    reported('Making the town with its proxies and maps, ms', siege.making),
    reported('Triangles of the besieged town from above, in full', siege.full.triangles),
    reported('Its draws', siege.full.draws),
    under('Share of the triangles that adaptive detail leaves', siege.triangles, 0.1),
    under('Share of the draws', siege.draws, 0.1),
    under('Settling after a step of the load, s', settling.seconds, 2),
    under('Changes of direction on the way', settling.turns, 1),
  ];
  for (const specimen of ['limb', 'rock']) {
    const { ours, peer, triangles, error } = await measure('simplify', specimen);
    results.push(
      reported(`Three levels of the ${specimen}, ms`, ours),
      reported('The same in meshoptimizer, ms', peer),
      under('Time, against meshoptimizer', ours / peer, 1.5),
      under('Error, against meshoptimizer', error, 1.1),
      under('Triangles, against meshoptimizer', triangles, 1.01),
    );
  }
  return results;
}

/** 5,000 small objects on a field, with eight materials. */
function field(meshes) {
  const { document, scene, accessor } = builder();
  const materials = Array.from({ length: 8 }, (_, place) => document.createMaterial().setRoughnessFactor(place / 8));
  const all = Array.from({ length: meshes }, (_, place) => {
    const { points, corners } = tube(0.2, 0, 0.5 + place / meshes, 3, 1);
    const primitive = document.createPrimitive().setIndices(accessor(corners, Uint16Array));
    primitive.setAttribute('POSITION', accessor(points)).setMaterial(materials[place % 8]);
    return document.createMesh().addPrimitive(primitive);
  });
  for (let place = 0; place < 5000; place++) {
    const at = [(place % 71) - 35, 0, Math.floor(place / 71) - 35];
    scene.addChild(
      document
        .createNode()
        .setMesh(all[place % meshes])
        .setTranslation(at),
    );
  }
  return document;
}

/** Milliseconds from asking for a page until its canvas can be read, with nothing cached. */
async function firstFrame(browser, url) {
  const page = await browser.newPage({ reducedMotion: 'reduce' });
  await page.addInitScript(() => {
    globalThis.drawn = new Promise((done) => {
      const read = ({ target }) => {
        const canvas = target.shadowRoot?.querySelector('canvas') ?? target;
        if (canvas.toDataURL?.()) done(performance.now());
      };
      document.addEventListener('load', read, true);
    });
  });
  await page.goto(url);
  const time = await page.evaluate('drawn');
  await page.close();
  return time;
}

async function drawing(browser, url, folder, outfit = 'coarse.glb') {
  const [measure, results] = [frameTimer(browser, url, 'frames'), []];
  for (const [name, meshes] of Object.entries({ own: 5000, shared: 50 })) {
    await saved(field(meshes), join(folder, `${name}.glb`));
    const [[ours, drawn], [peer, peerDrawn]] = [
      await measure('ours', `${name}.glb`),
      await measure('three', `${name}.glb`),
    ];
    results.push(
      reported(`A frame of 5,000 objects of ${meshes} meshes, ms of CPU`, ours),
      reported('The same in three.js, ms', peer),
      under('Time, against three.js', ours / peer, 0.5),
      under('Difference in the objects drawn, as a share', Math.abs(drawn / peerDrawn - 1), 0.02),
    );
  }
  cpSync(join(folder, outfit), join(folder, 'first.glb'));
  const pages = {
    ours: '<script type="module" src="element.js"></script><cullery-viewer src="first.glb" loading="eager" controls="none" style="width: 640px; height: 480px">',
    peer: '<canvas width="640" height="480"></canvas><script type="module" src="peer-viewer.js"></script>',
  };
  const times = { ours: [], peer: [] };
  for (const [who, markup] of Object.entries(pages)) writeFileSync(join(folder, `${who}.html`), markup);
  for (let round = 0; round < 5; round++)
    for (const who of Object.keys(pages)) times[who].push(await firstFrame(browser, `${url}${who}.html`));
  return [
    ...results,
    under("A GLB's first frame, ms", median(times.ours), Math.round(median(times.peer))),
    reported('The same in three.js, ms', median(times.peer)),
  ];
}

/** Each job at its usual size and at ten times that. Sorting alone grows by a little more than its input. */
async function scale(browser, url, folder) {
  const written = (name, document) => saved(document, join(folder, name)).then(() => name);
  const cases = {
    character: [
      'a million triangles',
      await written('usual.glb', limb(125, 200)),
      await written('large.glb', limb(500, 500)),
    ],
    terrain: ['4096² samples', 1295, 4096],
    level: ['10,000 rooms', await written('town.glb', grid(40, 25, 10)), await written('city.glb', grid(100, 100, 10))],
  };
  const [measure, results] = [measurer(browser, url, 'scale'), []];
  for (const [name, [size, ...inputs]] of Object.entries(cases)) {
    const [usual, large] = [await measure(name, inputs[0]), await measure(name, inputs[1])];
    for (const [job, time] of Object.entries(large.jobs))
      results.push(
        reported(`With ${size}: ${job}, ms`, time),
        under('Against a tenth of that', time / usual.jobs[job], 15),
      );
    results.push(
      reported('Wasm memory, MB', large.megabytes),
      under('Against a tenth of that', large.megabytes / usual.megabytes, 11),
    );
    for (const [call, time] of Object.entries(large.calls))
      results.push(under(`The page waits for ${call}, ms`, time, 50));
  }
  return results;
}

/** The gzipped bytes of all that a page has asked for by its viewer's first picture or, with `isIdle`, by the time that it rests. */
async function downloads(browser, url, folder, path, isIdle = false) {
  const page = await browser.newPage({ reducedMotion: 'reduce', serviceWorkers: 'block' });
  const paths = new Set();
  page.on('request', (request) => paths.add(new URL(request.url()).pathname));
  await page.addInitScript(() => {
    globalThis.drawn = new Promise((done) => {
      document.addEventListener('load', ({ target }) => target.localName === 'cullery-viewer' && done(), true);
    });
    // What is asked for after the first picture is not sent.
    const { fetch } = globalThis;
    globalThis.fetch = (...args) =>
      document.querySelector('cullery-viewer')?.loaded ? new Promise(() => {}) : fetch(...args);
  });
  await page.goto(url + path, { waitUntil: isIdle ? 'networkidle' : 'load' });
  if (!isIdle) await page.evaluate('drawn');
  await page.close();
  const files = [...paths].map((path) => join(folder, path)).filter(existsSync);
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file), { level: 9 }).length, 0);
}

async function size(browser, url, folder) {
  const ofViewer = (name, markup, isIdle) => {
    writeFileSync(join(folder, `${name}.html`), `<script type="module" src="element.js"></script>${markup}`);
    return downloads(browser, url, folder, `${name}.html`, isIdle);
  };
  const below = await ofViewer('below', '<cullery-viewer style="margin-top: 200vh">', true);
  const results = [under('Gzipped bytes before a viewer is in view', below, 15_000)];
  for (const workspace of WORKSPACES) {
    const bytes = await ofViewer(workspace, `<cullery-viewer workspace="${workspace}">`);
    results.push(under(`Gzipped bytes to the first frame, ${workspace}`, bytes, 500_000));
  }
  return [...results, reported('The same for the studio', await downloads(browser, url, folder, 'index.html'))];
}

const folder = mkdtempSync(join(tmpdir(), 'cullery-bench-'));
cpSync('pkg', folder, { recursive: true });
writeFileSync(join(folder, 'blank.html'), '<!doctype html>');
await saved(limb(250, 400), join(folder, 'limb.glb'));
await saved(limb(40, 40), join(folder, 'coarse.glb'));
const outfits = hasRealFiles
  ? readdirSync(realFile('characters')).filter((name) => /^[fm]_.*\.glb$/.test(name))
  : [undefined];
for (const name of outfits.filter(Boolean))
  writeFileSync(join(folder, name), readFileSync(realFile(`characters/${name}`)));
await build({
  entryPoints: ['page', 'furniture', 'vegetation', 'living', 'detail', 'frames', 'scale', 'peer-viewer'].map(
    (name) => `tests/bench/${name}.js`,
  ),
  minify: true,
  bundle: true,
  format: 'esm',
  outdir: folder,
});

const [{ url, close }, browser] = [await serveFolder(folder), await chromium.launch(launchOptions())];
try {
  const parts = {
    geometry: () => computing(browser, url),
    body: () => masking(browser, url, outfits),
    rooms: () => rooms(browser, url, folder),
    furniture: () => furniture(browser, url, folder),
    vegetation: () => vegetation(browser, url),
    living: () => living(browser, url, folder),
    detail: () => detail(browser, url),
    drawing: () => drawing(browser, url, folder, outfits[0]),
    scale: () => scale(browser, url, folder),
    size: () => size(browser, url, folder),
  };
  const named = Object.keys(parts).filter((part) => process.argv.includes(part));
  const results = [];
  for (const part of named.length > 0 ? named : Object.keys(parts))
    results.push(...(await parts[part]()).map((result) => ({ ...result, value: Number(result.value.toFixed(3)) })));
  if (process.argv.includes('--json')) console.log(JSON.stringify(results, null, 2));
  else console.table(results);
} finally {
  await browser.close();
  close();
  rmSync(folder, { recursive: true });
}
