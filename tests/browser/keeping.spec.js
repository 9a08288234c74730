// Work is never lost.
import { expect } from '@playwright/test';
import { culleryJson } from '../support/command.js';
import { otherStudio, Studio, test } from '../support/studio.js';

test('a project file opens in another browser, and in the command', async ({ studio, browser, figurePath }) => {
  await studio.open(figurePath);
  await studio.auto();
  await studio.button('Paint').click();
  await studio.drag([0.52, 0.25], [0.52, 0.3]);
  const hidden = await studio.hidden();
  const unsaved = studio.page.getByLabel('Unsaved');
  await expect(unsaved).toBeVisible();
  const project = await studio.download('Save');
  await expect(unsaved).toHaveCount(0);
  expect(culleryJson('mask', project, '-o', test.info().outputPath('out.glb')).removed).toBe(hidden);

  const elsewhere = await (await otherStudio(browser, studio.url)).visit();
  await elsewhere.drop(project);
  await expect(elsewhere.name).toHaveText('figure.glb');
  expect(await elsewhere.hidden()).toBe(hidden);
  await elsewhere.page.close();
});

test('opening something new asks first, and the work stays in the Open menu', async ({ studio, page, figurePath }) => {
  const openSample = async (answer) => {
    await studio.button('Open').click();
    await studio.button('Open the sample').click();
    await page.getByRole('dialog').getByRole('button', { name: answer }).click();
  };
  await studio.open(figurePath);
  await studio.auto();
  const hidden = await studio.hidden();
  await openSample('Cancel');
  await expect(studio.name).toHaveText('figure.glb');
  await openSample('Open without saving');
  await expect(studio.name).toHaveText('Mannequin.glb');

  await studio.visit();
  await expect(studio.name).toHaveText('Mannequin.glb');
  await studio.button('Open').click();
  await page.getByRole('button', { name: /^figure.glb.*unsaved work/ }).click();
  await expect(studio.name).toHaveText('figure.glb');
  expect(await studio.hidden()).toBe(hidden);

  const [download] = await Promise.all([page.waitForEvent('download'), openSample('Save and open')]);
  expect(download.suggestedFilename()).toBe('figure.cullery');
  await expect(studio.name).toHaveText('Mannequin.glb');
  await studio.button('Open').click();
  await studio.button('Delete the autosave of figure.glb').click();
  await expect(page.getByText('Deleted the autosave')).toBeVisible();
});

test('a reload straight after an edit keeps it', async ({ studio, page, figurePath }) => {
  await studio.open(figurePath);
  await studio.autosaved();
  page.on('dialog', (dialog) => dialog.accept());
  await studio.button('Take off Coat').click();
  await page.reload();
  await expect(studio.button('Put on Coat')).toBeVisible();
});

test('two tabs on one project do not overwrite each other', async ({ studio, context, figurePath }) => {
  await studio.open(figurePath);
  await studio.autosaved();
  const second = await new Studio(await context.newPage(), studio.url).visit();
  const edits = [
    [studio, 'Coat'],
    [second, 'Shirt'],
  ];
  for (const [tab, garment] of edits) {
    await tab.button(`Take off ${garment}`).click();
    await tab.autosaved();
  }
  for (const [tab, garment] of edits) {
    await tab.visit();
    await expect(tab.page.getByRole('button', { name: /^Put on/ })).toHaveAccessibleName(`Put on ${garment}`);
  }
});

test('with no room to autosave, it says so and still saves', async ({ studio, page, figurePath }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await studio.open(figurePath);
  await expect(studio.alert).toContainText('cannot be autosaved (the storage is full)');
  await studio.auto();
  await expect(page.locator('.autosave')).toHaveText('Not autosaved');
  expect(culleryJson('inspect', await studio.download('Save')).triangles).toBe(2400);
  await expect(studio.alert).toHaveCount(0);
});
