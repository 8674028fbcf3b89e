import { defineConfig } from 'tsdown';

const shared = {
  outDir: 'dist',
  clean: ['dist/*.js', 'dist/*.d.ts'],
  fixedExtension: false,
  report: false,
  checks: { pluginTimings: false },
};

/** jschardet also guesses the text's language, which is not used, and unpacks 23 MB of tables to do so. */
const withoutLanguageGuess = {
  name: 'without-language-guess',
  load: {
    filter: { id: /jschardet.build.pipeline.language\.js$/ },
    handler: () => 'export const fillLanguages = (bytes, results) => results;',
  },
};

export default defineConfig([
  { ...shared, entry: { index: 'src/core/index.ts' }, platform: 'neutral', dts: true },
  { ...shared, entry: { node: 'src/worker/node.ts' }, dts: true },
  // The command carries its dependencies, because loading them file by file is slow.
  {
    ...shared,
    entry: { cli: 'src/cli/main.ts', thread: 'src/worker/node-thread.ts' },
    dts: false,
    minify: true,
    deps: { alwaysBundle: [/./], onlyBundle: false },
    plugins: [withoutLanguageGuess],
  },
]);
