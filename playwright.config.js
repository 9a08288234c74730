import { defineConfig } from '@playwright/test';
import { launchOptions } from './tools/steps/browser.mjs';

export default defineConfig({
  testDir: 'tests',
  testIgnore: 'release/**',
  forbidOnly: true,
  reporter: 'list',
  fullyParallel: true,
  workers: 2,
  // WebGL is in software, and on a busy machine a frame can take seconds.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    launchOptions: launchOptions(),
    viewport: { width: 1280, height: 560 },
    // Clips start paused, so pictures hold still unless a test plays one.
    reducedMotion: 'reduce',
    // The studio would copy itself for offline use in every test.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
  },
});
