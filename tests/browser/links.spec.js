// A link or an embed shows what its author saw.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { unzipSync } from 'three/addons/libs/fflate.module.js';
import { pairsIn } from '../../web/src/element/syntax.ts';
import { written } from '../support/builds.js';
import { settled } from '../support/docs.js';
import { seeded } from '../support/random.js';
import { serveFolder } from '../support/site.js';
import { otherStudio, test } from '../support/studio.js';

const CONTROLS = '.inspector :is(.number input, input[type=checkbox], select)';
/** These say how the author works, and do not change the image or the work. */
const UNSHARED = /^(Frame times|Snap|Step|Angle|Heat map|Radius|Softness|Strength|Count|Mis-cull threshold)/;

async function link(studio) {
  await studio.button('Share').click();
  await studio.button('Link to this view…').click();
  const url = await studio.page.getByRole('textbox', { name: 'Link' }).inputValue();
  await studio.button('Close').click();
  return url;
}

/** Hosts an embed, and holds it to the settings of a link. */
async function expectEmbed(page, zip, url) {
  const files = unzipSync(readFileSync(zip));
  const site = await serveFolder(written(files, test.info().outputPath('site'))(''));
  await page.goto(site.url + Object.keys(files).find((path) => path.endsWith('/index.html')));
  const viewer = page.locator('cullery-viewer');
  await settled(viewer);
  const shown = pairsIn(await viewer.evaluate((viewer) => viewer.getView().settings));
  expect(shown).toEqual(expect.arrayContaining(pairsIn(new URLSearchParams(url.split('?')[1]).get('settings') ?? '')));
  site.close();
}

/** The name and the value of each control of the inspector. */
async function controlsOf(page) {
  const read = (controls) =>
    controls.map((control) => ({
      name: control.ariaLabel ?? control.labels[0].textContent.trim(),
      value: control.type === 'checkbox' ? control.checked : control.value,
      options: control.options?.length,
      isDisabled: control.disabled,
    }));
  return page.locator(CONTROLS).evaluateAll(read);
}

async function editAtRandom(page, random) {
  await page.locator('.inspector details').evaluateAll((all) => all.map((each) => each.setAttribute('open', '')));
  const controls = (await controlsOf(page)).map((control, index) => ({ ...control, index }));
  const { index, value, options } = random.among(
    controls.filter(({ name, isDisabled }) => !isDisabled && !UNSHARED.test(name)),
  );
  const control = page.locator(CONTROLS).nth(index);
  if (options) await control.selectOption({ index: random.below(options) });
  else if (typeof value === 'boolean') await control.click();
  else await control.fill(String(Number(value) * 0.75 || 1)).then(() => control.press('Enter'));
}

const { generator } = JSON.parse(readFileSync('web/src/generated/forms.json'));
const valley = Object.fromEntries(generator.map(({ key, control }) => [key, control.default]));
const SAMPLES = {
  body: '',
  rooms: '?selected=store',
  furniture: '',
  vegetation: `?valley=${encodeURIComponent(JSON.stringify({ ...valley, size: 160 }))}`,
  detail: '?settings=vegetation:off',
};

for (const [seed, [workspace, query]] of Object.entries(SAMPLES).entries()) {
  test(`after random edits in ${workspace}, a link and an embed open as it was`, async ({ studio, page, browser }) => {
    test.slow();
    await page.setViewportSize({ width: 1100, height: 360 });
    await page.goto(`${studio.url}#${workspace}${query}`);
    await expect(page.getByRole('link', { name: workspace })).toHaveAttribute('aria-current', 'page');
    await expect(page.locator(CONTROLS).first()).toBeAttached();
    await expect(studio.alert).toHaveCount(0);
    const random = seeded(seed + 1);
    for (let edit = 0; edit < 8; edit++) await editAtRandom(page, random);
    await expect(studio.button('Undo')).toBeEnabled();
    const url = await link(studio);
    const seen = await controlsOf(page);
    await expectEmbed(page, await studio.embed(), url);
    await page.close();

    const reader = await otherStudio(browser, url, { viewport: { width: 1100, height: 360 } });
    await reader.page.goto(url);
    await expect.poll(() => controlsOf(reader.page)).toEqual(seen);
    await expect(reader.alert).toHaveCount(0);
    await reader.page.close();
  });
}

test('a link carries an added player with any name, its options, hit points and Compare', async ({ studio, page }) => {
  test.slow();
  await page.setViewportSize({ width: 1100, height: 360 });
  await page.goto(`${studio.url}#detail?settings=${encodeURIComponent('vegetation: off; hit-points: "3=10, 4=0"')}`);
  await studio.choose('Add', 'A player, with this view');
  const enter = (name, text) =>
    page
      .getByRole('textbox', { name, exact: true })
      .fill(text)
      .then(() => page.keyboard.press('Enter'));
  await enter('Name', 'Guest; a: "b"');
  await page.getByRole('combobox', { name: 'Preset' }).selectOption('High');
  await enter('Field of view', '100');
  const seen = await controlsOf(page);
  const damaged = (await page.locator('.counts').innerText()).match(/\d+ damaged/)[0];
  const plain = await link(studio);
  await studio.button('Compare').click();
  const comparing = await link(studio);
  await expect(studio.button('Compare')).toHaveAttribute('aria-pressed', 'true');

  for (const url of [plain, comparing]) {
    await page.goto('about:blank');
    await page.goto(url);
    await expect(page.locator('.counts')).toContainText(damaged);
    await expect(studio.button('Compare')).toHaveAttribute('aria-pressed', String(url === comparing));
    if (url === plain) expect(await controlsOf(page)).toEqual(seen);
    await expect(studio.alert).toHaveCount(0);
  }
});
