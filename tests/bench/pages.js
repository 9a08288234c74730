import { median, ROUNDS, WARM_UP } from './timing.js';

const callIn = (page, ...call) =>
  page.evaluate(async ([module, name, argument]) => (await import(`./${module}.js`))[name](argument), call);

/** Runs the functions of a module. Each has a page of its own, so that the memory is its alone. */
export const measurer = (browser, url, module) => async (name, argument) => {
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  const result = await callIn(page, module, name, argument);
  await page.close();
  return result;
};

/** The CPU time of a frame, and what the function that sets it up gives. Software draws on the same cores, so the time on the wall would mostly be its. */
export const frameTimer = (browser, url, module) => async (name, argument) => {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  const times = [];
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
