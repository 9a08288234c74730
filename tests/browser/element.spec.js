// The attributes, methods, events and controls of <cullery-viewer>.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { seriousFindings } from '../support/axe.js';
import { culleryJson } from '../support/command.js';
import { logOf, settled, test } from '../support/docs.js';
import { grid } from '../support/levels.js';
import { figure } from '../support/models.js';
import { orange, screenshot } from '../support/pixels.js';
import { asc } from '../support/terrains.js';

const WIDE = 'width: 640px; height: 340px';
const call = (viewer, method, ...args) =>
  viewer.evaluate((viewer, [method, args]) => viewer[method](...args), [method, args]);
const assign = (viewer, properties) =>
  viewer.evaluate((viewer, properties) => void Object.assign(viewer, properties), properties);
const why = (viewer) => viewer.evaluate((viewer) => viewer.why);

test('nothing but the shell is downloaded until a viewer is in view, and no decoder for a sample', async ({
  page,
  site: _,
}) => {
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname.slice(1)));
  await page.evaluate(() => {
    document.body.innerHTML = '<cullery-viewer workspace="rooms" poster="pkg/icon.svg" style="margin-top: 200vh">';
  });
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  expect(asked.filter((path) => !path.endsWith('.svg'))).toEqual([]);
  const viewer = page.locator('cullery-viewer');
  await expect(viewer.locator('img')).toBeVisible();
  await expect(call(viewer, 'get', 'mbc')).rejects.toThrow('Wait for its load event');

  await viewer.scrollIntoViewIfNeeded();
  await settled(viewer);
  expect(asked.filter((path) => path.endsWith('.wasm'))).toEqual(['pkg/rooms.wasm']);
  await expect(viewer.locator('img')).toBeHidden();
});

test('a character is masked, painted by the reader, undone and saved', async ({ show, page }, info) => {
  const attributes = { style: WIDE, controls: 'view brush undo counts', settings: 'view: original' };
  const { viewer } = await show(figure(), attributes);
  await settled(viewer);
  const counts = viewer.locator('.counts');
  const undo = viewer.getByRole('button', { name: 'Undo' });
  await expect(counts).toHaveText(/^[1-9]\d+ of 2,400 triangles hidden/);
  await expect(undo).toBeDisabled();
  expect([await call(viewer, 'get', 'view'), await call(viewer, 'get', 'xray')]).toEqual(['original', false]);
  await viewer.getByLabel('View', { exact: true }).selectOption('mask');
  const masked = await counts.innerText();
  const before = (await screenshot(viewer)).find(orange).count;

  await viewer.getByLabel('Brush').selectOption('paint');
  await viewer.locator('canvas').click({ position: { x: 320, y: 100 } });
  await expect(counts).not.toHaveText(masked);
  expect((await screenshot(viewer)).find(orange).count).toBeGreaterThan(before);
  expect((await logOf(viewer)).filter((event) => event === 'change')).toHaveLength(1);

  const bytes = await viewer.evaluate(async (viewer) => [...new Uint8Array(await (await viewer.save()).arrayBuffer())]);
  writeFileSync(info.outputPath('work.cullery'), Buffer.from(bytes));
  expect(culleryJson('inspect', info.outputPath('work.cullery')).triangles).toBe(2400);
  const painted = await counts.innerText();
  await page.keyboard.press('Control+z');
  await expect(counts).toHaveText(masked);
  expect(await call(viewer, 'undo')).toBe(false);

  const again = await show('work.cullery', { controls: 'counts', workspace: 'rooms' });
  await expect(again.viewer.locator('.counts')).toHaveText(painted);
  expect(await logOf(again.viewer)).not.toContain('Masking');
});

test('the camera goes where the attributes say, as they are typed, and a view comes back', async ({ show }) => {
  const level = grid(3, 1, 3);
  const workspace = 'rooms';
  const { viewer } = await show(level, {
    workspace,
    'camera-orbit': '90deg 45deg 20m',
    'camera-target': '9m 100cm 3m',
  });
  expect(await call(viewer, 'getView')).toMatchObject({
    'camera-orbit': '90deg 45deg 20m',
    'camera-target': '9m 1m 3m',
  });
  await assign(viewer, {
    cameraOrbit: `${Math.PI}RAD, 30°, 10`,
    playerView: '(15, 1.6, 3) (0, 1.6, 3)',
    selected: 'R2_0',
  });
  await assign(viewer, { overlays: 'Portals,pivots', settings: 'Cutaway = No, thirdPerson' });
  const view = await call(viewer, 'getView');
  expect(view).toMatchObject({ 'camera-orbit': expect.stringMatching(/^-?180deg 30deg 10m$/), selected: 'r2_0' });
  expect(view.settings).toContain(
    'third-person: on; bounds: off; portals: on; frusta: off; pivots: on; ghosts: off; cutaway: off',
  );
  expect((await why(viewer)).reasons[0]).toContain('The camera is in r2_0.');

  await assign(viewer, { settings: 'freeze: off; mbc', selected: '' });
  await viewer.evaluate((viewer, view) => {
    for (const [name, value] of Object.entries(view)) viewer.setAttribute(name, value);
  }, view);
  expect(await call(viewer, 'getView')).toMatchObject({
    settings: view.settings,
    selected: 'r2_0',
    'camera-target': '9m 1m 3m',
  });

  const twin = await show(level, { workspace, ...view });
  expect(await call(twin.viewer, 'getView')).toEqual({
    ...view,
    'camera-orbit': expect.stringContaining('180deg 30deg 10m'),
  });
});

test('an attribute that cannot be used gives a notice, and the rest goes on', async ({ show }) => {
  const { viewer, events } = await show(grid(2, 1, 2), {
    workspace: 'Rooms',
    settings: 'wind: 3; mbc: maybe; constructor; pivots',
    controls: 'mbc sparkle',
    'camera-orbit': 'left a bit',
    'player-view': '1 2 3',
    selected: '<b>Crown</b>',
  });
  const notices = [
    'no control “sparkle”',
    'no setting “wind”',
    'mbc cannot be “maybe”',
    'no setting “constructor”',
    'player-view=',
    'nothing called',
    'camera-orbit=',
  ];
  expect(events.filter((event) => event.endsWith('.'))).toEqual(notices.map(expect.stringContaining));
  await expect(viewer.getByRole('status')).toContainText('“<b>Crown</b>”');
  expect([await call(viewer, 'get', 'pivots'), events.at(-1)]).toEqual([true, 'load']);
  await expect(call(viewer, 'set', 'mbc', 7)).rejects.toThrow('It is on or off');

  await assign(viewer, { src: 'absent.glb' });
  await expect(viewer.getByRole('status')).toContainText('absent.glb could not be downloaded (HTTP 404)');
  expect(await call(viewer, 'get', 'pivots')).toBe(true);
});

test('the keyboard alone works it, and a screen reader is told', async ({ show, page }) => {
  const { viewer } = await show(undefined, { workspace: 'rooms', style: WIDE, controls: '', alt: 'A dungeon' });
  await page.keyboard.press('Tab');
  await expect(viewer.getByRole('application', { name: /^A dungeon\. The arrow keys/ })).toBeFocused();
  const before = await call(viewer, 'getView');
  await page.keyboard.press('ArrowLeft');
  expect((await call(viewer, 'getView'))['camera-orbit']).not.toBe(before['camera-orbit']);

  await page.keyboard.press('Enter');
  await expect(viewer.locator('[aria-live]')).toHaveText((await why(viewer)).verdict);
  await expect(viewer.getByRole('group', { name: 'Why?' })).toContainText('The camera is in entrance');
  expect(await logOf(viewer)).toContain('why-change');
  for (const colorScheme of ['light', 'dark']) {
    await viewer.evaluate((viewer, colorScheme) => Object.assign(viewer.style, { colorScheme }), colorScheme);
    expect(await seriousFindings(page)).toEqual([]);
  }
  await page.keyboard.press('Escape');
  expect(await why(viewer)).toBeUndefined();
  await expect(viewer.getByRole('group', { name: 'Why?' })).toBeHidden();

  const culled = await viewer.locator('.counts').innerText();
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  expect(await call(viewer, 'get', 'mbc')).toBe(true);
  await expect(viewer.locator('.counts')).not.toHaveText(culled);
});

test('a locked camera stays where it is, and a click still asks why', async ({ show, page }) => {
  const { viewer } = await show(grid(1, 1, 2), { workspace: 'rooms', 'camera-controls': 'none' });
  const before = await call(viewer, 'getView');
  await viewer.locator('canvas').dragTo(viewer.locator('canvas'), { targetPosition: { x: 40, y: 40 } });
  await page.keyboard.press('ArrowUp');
  await page.mouse.wheel(0, 200);
  expect(await call(viewer, 'getView')).toEqual(before);
  await viewer.click();
  expect(await why(viewer)).toBeDefined();
});

test('selecting nothing leaves the tool in hand, and a picture is fresh out of view', async ({ show }, info) => {
  writeFileSync(info.outputPath('valley.asc'), asc(9, 9));
  const style = 'width: 64px; height: 64px; margin-top: 200vh';
  const { viewer } = await show('valley.asc', { style, loading: 'eager', settings: 'brush: clear', selected: '' });
  expect(await call(viewer, 'get', 'brush')).toBe('clear');
  const bytes = () => viewer.evaluate(async (viewer) => (await viewer.toBlob()).size);
  const before = await bytes();
  await call(viewer, 'set', 'map', 'slope');
  expect(await bytes()).not.toBe(before);
});

test('a page themes it by properties and parts', async ({ show, page }) => {
  await page.addStyleTag({
    content: 'cullery-viewer { --cullery-panel: rgb(1, 2, 3) } ::part(counts) { color: rgb(4, 5, 6) }',
  });
  const { viewer } = await show(grid(1, 1, 2), { workspace: 'rooms', controls: 'counts' });
  await expect(viewer.locator('.bar')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
  await expect(viewer.locator('.counts')).toHaveCSS('color', 'rgb(4, 5, 6)');
});

test('the manifest names all that the element has', async ({ show }) => {
  const [declared] = JSON.parse(readFileSync('pkg/custom-elements.json')).modules[0].declarations;
  const { viewer } = await show(grid(1, 1, 2), { workspace: 'rooms' });
  const own = await viewer.evaluate(({ constructor: { prototype, observedAttributes } }) => ({
    attributes: observedAttributes.toSorted(),
    members: Object.getOwnPropertyNames(prototype)
      .filter((name) => !/^constructor$|Callback$/.test(name))
      .sort(),
  }));
  const names = (list) => list.map(({ name }) => name).sort();
  expect([declared.tagName, own]).toEqual([
    'cullery-viewer',
    { attributes: names(declared.attributes), members: names(declared.members) },
  ]);
});

const SCENES = {
  body: [figure, 'Shirt'],
  rooms: [() => undefined, 'store'],
  furniture: [() => undefined],
  vegetation: [() => 'valley.asc', '2.00 3.00'],
  detail: [() => grid(1, 1, 2), 'r0_0 masonry'],
};

/** A value for each setting that has no control. */
const WITHOUT_CONTROLS = {
  body: { clip: 'Sway', time: 0.5, morphs: 'Bulge=0.25' },
  rooms: { 'cut-height': 2, 'while-walking': true },
  furniture: { 'slice-at': '3', world: 'world_nether', client: true, 'entity-distance': 2, 'field-of-view': 90 },
  vegetation: {
    species: 'Oak',
    channel: 'blue',
    rendering: 'raster',
    shading: 'depth',
    taa: false,
    'marks-leaves': false,
    samples: 4,
    bounces: 1,
    split: 0.25,
  },
  detail: { 'hit-points': '0=40', compare: 'r0_0 masonry' },
};

for (const [workspace, [model, selected]] of Object.entries(SCENES)) {
  test(`every setting of ${workspace} in the manual takes effect`, async ({ show }, info) => {
    writeFileSync(info.outputPath('valley.asc'), asc(17, 17));
    const section = readFileSync('pkg/manual/element-settings.html', 'utf8')
      .split(`<h2 id="${workspace}"`)[1]
      .split('<h2')[0];
    const rows = Array.from(section.matchAll(/<td><code>(.*?)<.*?<\/tr>/gs));
    const names = rows.filter(([row]) => !row.includes('It has no control')).map(([, name]) => name);
    const { viewer } = await show(model(), { workspace, controls: names.join(' '), ...(selected && { selected }) });
    await settled(viewer);
    expect((await why(viewer))?.name).toBe(selected);
    const inert = await viewer.evaluate((viewer, names) => {
      const inputs = viewer.shadowRoot.querySelectorAll('input, select');
      const isInert = (name, index) => {
        const input = inputs[index];
        const before = viewer.get(name);
        if (input.type === 'checkbox') input.checked = !before;
        else
          input.value =
            input.type === 'range'
              ? 7
              : ([...input.options].findLast(({ value }) => value !== before)?.value ?? before);
        input.dispatchEvent(new Event('change'));
        const after = viewer.get(name);
        viewer.set(name, before);
        return after === before || viewer.get(name) !== before;
      };
      return names.filter(isInert);
    }, names);
    expect([names.length > 4, inert]).toEqual([true, []]);

    const others = Object.entries(WITHOUT_CONTROLS[workspace]);
    expect(others.map(([name]) => name)).toEqual(rows.map(([, name]) => name).filter((name) => !names.includes(name)));
    for (const [name, value] of others) {
      await call(viewer, 'set', name, value);
      expect(await call(viewer, 'get', name), name).toBe(value);
    }
    expect((await logOf(viewer)).filter((event) => event.endsWith('.'))).toEqual([]);
  });
}
