import { defineConfig } from 'vitest/config';

const SLOW = 'test/**/*.slow.test.ts';

export default defineConfig({
  test: {
    isolate: false,
    maxWorkers: '100%',
    reporters: ['default', './test/support/skipped-in-node.ts'],
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: [SLOW],
          testTimeout: 60_000,
        },
      },
      { extends: true, test: { name: 'slow', include: [SLOW], testTimeout: 300_000 } },
    ],
  },
});
