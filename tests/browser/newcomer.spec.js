// What a first-time user meets: a small window, long names, menus, and files that come in the wrong order.
import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { written } from '../support/builds.js';
import { figure, post, saved } from '../support/models.js';
import { test } from '../support/studio.js';
import { asc } from '../support/terrains.js';

const at = (name) => test.info().outputPath(name);
const LONG = 'SM_Environment_Village_Market_Stall_Canopy_Weathered_Variant_02';

/** The controls whose text is cut off or sticks out, and those that something else lies over. */
function layoutProblems() {
  const problems = [];
  for (const element of document.querySelectorAll('.button, .field .name, nav a, select, .card, .message')) {
    const box = element.getBoundingClientRect();
    if (!element.checkVisibility() || box.width === 0) continue;
    const name = element.ariaLabel ?? element.textContent.trim();
    const isCut = (part) => part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 1;
    const parts = [element, ...element.querySelectorAll(':scope > span')];
    if (!element.matches('select, .card') && !name.includes('SM_') && parts.some(isCut))
      problems.push(`${name} is cut`);
    const room = element.closest('.panel, main, body').getBoundingClientRect();
    if (box.left < room.left - 1 || box.right > room.right + 1) problems.push(`${name} sticks out`);
    if (element.closest('.scroller') || element.disabled) continue;
    const corners = [box.left + 6, box.right - 6].flatMap((x) => [box.top + 6, box.bottom - 6].map((y) => [x, y]));
    if (!corners.every((point) => element.contains(document.elementFromPoint(...point)))) {
      problems.push(`${name} is covered`);
    }
  }
  return problems;
}

test('at 1024 × 640, no label is cut and no control is covered', async ({ studio, page }) => {
  await page.setViewportSize({ width: 1024, height: 640 });
  const showOutliner = async () => (await page.getByRole('searchbox').isVisible()) || studio.button('Outliner').click();
  const check = async (what) => {
    await expect(page.locator('.counts span').first()).toBeVisible();
    await page.locator('.panel details').evaluateAll((all) => all.map((each) => each.setAttribute('open', '')));
    expect.soft(await page.evaluate(layoutProblems), what).toEqual([]);
  };
  const views = {
    'body?selected=Jacket': [],
    'rooms?settings=faulty&selected=store': [],
    furniture: [],
    vegetation: ['Terrain', 'Mask', 'Grass', 'Weather', 'Rendering', 'Oak'],
    'detail?settings=vegetation:off': ['LOD policy', 'Compare'],
  };
  for (const [route, buttons] of Object.entries(views)) {
    await page.goto('about:blank');
    await page.goto(`${studio.url}#${route}`);
    await check(route);
    await showOutliner();
    await check(`${route} with the outliner`);
    for (const button of buttons) {
      await showOutliner();
      await studio.button(button).first().click();
      await check(button);
    }
  }
  const prop = post(2);
  for (const named of [...prop.getRoot().listNodes(), ...prop.getRoot().listMeshes()]) named.setName(LONG);
  await studio.open(await saved(prop, at(`${LONG}.glb`)));
  await showOutliner();
  await page.getByRole('list', { name: 'Models' }).getByRole('button', { name: LONG }).click();
  await check('a long name');
});

const OPENERS = {
  rooms: (studio, path) => studio.open(path),
  detail: (studio, path) => studio.open(path),
  async vegetation(studio, path) {
    await studio.open(written({ 'field.asc': asc(33, 33) }, at(''))('field.asc'));
    await studio.drop(...[path].flat());
  },
};

for (const [workspace, open] of Object.entries(OPENERS)) {
  test(`a missing texture is supplied later in ${workspace}`, async ({ studio, page }) => {
    await page.goto(`${studio.url}#${workspace}${workspace === 'detail' ? '?settings=vegetation:off' : ''}`);
    await expect(page.locator('.counts span').first()).toBeVisible();
    const model = await saved(figure(), at('figure.gltf'));
    const json = JSON.parse(readFileSync(model));
    for (const buffer of json.buffers) {
      buffer.uri = `data:application/octet-stream;base64,${readFileSync(at(buffer.uri)).toString('base64')}`;
    }
    const room = json.nodes.push({ name: 'hall-room', children: json.scenes[0].nodes }) - 1;
    json.scenes[0].nodes = [room];
    mkdirSync(at('later'));
    renameSync(at('wool.png'), at('later/wool.png'));
    await open(studio, written({ 'bare.gltf': JSON.stringify(json) }, at(''))('bare.gltf'));

    const problem = page.locator('.problems [data-code=missing-texture]');
    await expect(problem).toBeVisible();
    await studio.drop(at('later/wool.png'));
    await expect(page.getByText('Added 1 texture.')).toBeVisible();
    await expect(problem).toHaveCount(0);
    await expect(page).toHaveURL(new RegExp(`#${workspace}$`));
    const files = Object.values(unzipSync(readFileSync(await studio.download('Save'))));
    expect(files.some((bytes) => readFileSync(at('later/wool.png')).equals(bytes))).toBe(true);

    // Neither the project from before the texture nor one that is open in another tab of the studio is on offer.
    await studio.autosaved();
    await page.getByRole('link', { name: /Furniture/ }).click();
    await expect(page.locator('.counts')).toContainText('pieces');
    await studio.button('Open').click();
    await expect(page.locator('.menu:popover-open')).toContainText('sample');
    await expect(page.locator('.menu:popover-open')).not.toContainText('bare.gltf');
  });
}

test('an arrow key in a menu changes nothing, and your own model becomes a new species', async ({ studio, page }) => {
  await expect(studio.button('Auto')).toBeVisible();
  await studio.open(written({ 'field.asc': asc(33, 33) }, at(''))('field.asc'));
  await studio.button('Oak').click();
  await page.getByRole('button', { name: /^Biome: / }).press('Enter');
  for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
  await expect(studio.button('Alpine')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(studio.button('Undo')).toBeDisabled();

  const species = page.getByRole('list', { name: 'Species' }).getByRole('listitem');
  const before = await species.count();
  const chooser = page.waitForEvent('filechooser');
  await studio.choose('Add a species', 'Your own model…');
  await (await chooser).setFiles(await saved(post(2), at('post.glb')));
  await expect(species).toHaveCount(before + 1);
});

test('props open with no army, and a link to a siege starts the fight', async ({ studio, page }) => {
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.goto(`${studio.url}#detail?settings=vegetation:off;siege:on`);
  await expect(studio.button('Run the clock')).toHaveAttribute('aria-pressed', 'true');
  await studio.drop(await saved(post(2), at('post.glb')));
  await studio.button('Open as a new scene').click();
  await studio.button('Open without saving').click();
  await expect(page.locator('.counts')).toContainText(/^\s*1 object/);
});
