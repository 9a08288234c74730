// The real outfits and levels as Blender exports them, against their GLBs.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { exportWithBlender } from '../support/blender.js';
import { cullery, culleryJson } from '../support/command.js';
import { converted } from '../support/converting.js';
import { patched, validationErrors } from '../support/gltf.js';
import { area, pivots, posedBounds, worstGap } from '../support/measures.js';
import { hasRealFiles, realFile } from '../support/shared.js';

const at = (name) => test.info().outputPath(name);
const within = (folder, pattern) =>
  hasRealFiles ? readdirSync(realFile(folder)).filter((name) => pattern.test(name)) : [];

async function hiddenArea(model, glb, method) {
  culleryJson('mask', model, '-o', at('out.glb'), '--method', method);
  return (await area(glb)) - (await area(at('out.glb')));
}

for (const name of within('characters', /^[fm]_.*glb$/)) {
  test(`${name} keeps its poses and its mask`, async () => {
    const original = realFile(`characters/${name}`);
    const fbx = at('outfit.fbx');
    const obj = at('outfit.obj');
    exportWithBlender(original, [fbx, obj]);
    const fromFbx = await converted(fbx);
    const fromObj = await converted(obj);
    const bounds = await posedBounds(original);
    const gaps = {
      fbx: worstGap(await posedBounds(fromFbx), bounds),
      obj: worstGap(bounds, await posedBounds(fromObj)),
    };
    // An OBJ has no skeleton, so only its rest pose can be compared.
    const shares = {
      fbx: (await hiddenArea(fbx, fromFbx, 'poses')) / (await hiddenArea(original, original, 'poses')),
      obj: (await hiddenArea(obj, fromObj, 'probes')) / (await hiddenArea(original, original, 'probes')),
    };
    console.log(name, { gaps, shares });
    for (const kind of ['fbx', 'obj']) {
      expect.soft(gaps[kind], kind).toBeLessThan(1e-3);
      expect.soft(Math.abs(shares[kind] - 1), kind).toBeLessThan(0.02);
    }
    expect([await validationErrors(fromFbx), await validationErrors(fromObj)]).toEqual([[], []]);
  });
}

/** Blender drops a file's own extras, which may hold its membership rule, and numbers the nodes that share a name. */
function withoutWhatBlenderChanges(json) {
  delete json.extras;
  const seen = new Map();
  for (const node of json.nodes) {
    const count = seen.get(node.name) ?? 0;
    seen.set(node.name, count + 1);
    if (count > 0) node.name += `.${String(count).padStart(3, '0')}`;
  }
}

/** Blender also reorders the nodes. */
function comparable({ view, problems, ...counts }) {
  return { ...counts, problems: problems.map(({ message }) => message).sort(), view: { ...view, frustOps: 0 } };
}

for (const name of within('levels', /glb$/)) {
  test(`${name} keeps its rooms, portals and pivots`, async () => {
    const [original, fbx, obj] = ['glb', 'fbx', 'obj'].map((kind) => at(`level.${kind}`));
    writeFileSync(original, patched(readFileSync(realFile(`levels/${name}`)), withoutWhatBlenderChanges));
    exportWithBlender(original, [fbx, obj]);
    const before = await pivots(original);
    expect(worstGap(await pivots(await converted(fbx)), before)).toBeLessThan(1e-3);
    for (const [x, y, z] of Object.values(before)
      .filter((_, index) => index % 7 === 0)
      .slice(0, 8)) {
      const view = [`--eye=${[x + 0.3, y + 1, z + 0.2]}`, `--target=${[x + 9, y + 1, z + 2]}`];
      const [own, twin] = [fbx, original].map((path) => JSON.parse(cullery('rooms', path, ...view, '--json').stdout));
      expect(comparable(own)).toEqual(comparable(twin));
    }
    expect(worstGap(await posedBounds(await converted(obj)), await posedBounds(original))).toBeLessThan(1e-3);
  });
}
