import { atLeast, reported, under } from '../results.js';

export async function computing(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const measure = (name) => page.evaluate(async (name) => (await import('./page.js'))[name](), name);
  const rays = await measure('rays');
  const brush = await measure('brush');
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
export async function masking(browser, url, outfits) {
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
    let last = performance.now();
    let longest = 0;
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
