import { defineConfig } from 'vitest/config';

const SLOW = 'test/**/*.slow.test.ts';
const APP = 'test/app/**/*.test.ts';

// Vite's runner puts a getter on every import, which slows the numerics. Only the app needs it.
// tsx would not do here: it names every closure as it is made, which can cost tenfold.
const WITHOUT_VITE = {
  experimental: { viteModuleRunner: false, nodeLoader: false },
  execArgv: ['--import', '@oxc-node/core/register'],
};

export default defineConfig({
  test: {
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 60_000,
    reporters: ['default', './test/support/skipped-in-node.ts'],
    projects: [
      { extends: true, test: { name: 'app', include: [APP], exclude: [SLOW] } },
      {
        extends: true,
        test: {
          ...WITHOUT_VITE,
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: [SLOW, APP],
        },
      },
      {
        extends: true,
        test: { ...WITHOUT_VITE, name: 'slow', include: [SLOW], testTimeout: 300_000 },
      },
    ],
  },
});
