// The example of examples/rooms, which is also the manual's demo of the run-time library.
import { expect } from '@playwright/test';
import { serveFolder } from '../../support/site.js';
import { test } from '../../support/three/page.js';

test('a walk through the keep has the same pixels for under half the draw calls', async ({ inThree }) => {
  const { wrongPixels, calls, doors, colours } = await inThree(async () => {
    const { createWorld } = await import('/examples/rooms/world.js');
    const { load, newRenderer, walk } = await import('support/frames.js');
    const world = await createWorld(await load('/pkg/manual/walk/keep.glb'), '/pkg/manual/walk/keep.culling');
    world.lantern.children.at(-1).shadow.mapSize.setScalar(128);
    return walk(newRenderer(160, 90), world, 16);
  });
  expect([wrongPixels, doors > 3, colours > 500]).toEqual([0, true, true]);
  expect(calls[0]).toBeLessThan(calls[1] / 2);
});

test('in the manual, a door opens to the yard, and the lantern is put down', async ({ page }) => {
  const site = await serveFolder('pkg');
  await page.setViewportSize({ width: 420, height: 560 });
  await page.goto(`${site.url}manual/runtime.html`);
  const demo = page.frameLocator('iframe');
  await page.locator('iframe').scrollIntoViewIfNeeded();
  await expect(demo.locator('#hint')).toContainText('Rooms found: 1 of');
  const calls = async () => Number.parseInt(await demo.locator('#counts').innerText(), 10);
  const culled = await calls();
  await demo.getByLabel('Room culling').uncheck();
  await expect.poll(calls).toBeGreaterThan(culled * 2);
  await demo.getByLabel('Room culling').check();

  await demo.getByRole('button', { name: 'Put the lantern down' }).click();
  await demo.getByRole('button', { name: 'Take the lantern' }).click();
  await page.keyboard.down('w');
  await demo.getByRole('button', { name: 'Open the door' }).click();
  await expect(demo.locator('#hint')).toContainText('Outside');
  site.close();
});
