import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { readParameters, textFile } from '../../src/core/index.ts';
import { scratchCli } from '../support/cli.ts';

const root = new URL('../../', import.meta.url);
const blocks = (page: string, language: string) =>
  [
    ...readFileSync(new URL(page, root), 'utf8').matchAll(
      new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'),
    ),
  ].map(([, code]) => code);

const { output, save } = scratchCli();

test.each(blocks('docs/library.md', 'js').map((code, at) => [at + 1, code] as const))(
  'library sample %d runs against the built package',
  (_, code) => {
    const { stderr, stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', code], {
      cwd: fileURLToPath(root),
      encoding: 'utf8',
    });
    expect(stderr).toBe('');
    expect(stdout).toMatch(/0\.\d/);
    expect(stdout).not.toMatch(/undefined|NaN/);
  },
);

test("the command line's opening examples run, in order", () => {
  for (const line of blocks('docs/command-line.md', 'sh')[0].trim().split('\n')) {
    const [command, file = 'printed.txt'] = line.replace('bkt-playground ', '').split(' > ');
    const printed = output(command);
    expect(printed).toMatch(/\d/);
    save(file, printed);
  }
});

test.each(blocks('docs/formats.md', 'csv'))('the sample parameter file %# loads', async (text) => {
  expect((await readParameters(textFile('sample.csv', text))).estimates).not.toEqual([]);
});

test('every link between the docs leads to a file', () => {
  const pages = [
    'README.md',
    ...readdirSync(new URL('docs', root), { recursive: true }).map(
      (name) => `docs/${String(name)}`,
    ),
  ];
  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const url = new URL(page, root);
      const links = [...readFileSync(url, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)];
      return links
        .filter(([, link]) => !existsSync(new URL(link, url)))
        .map(([, link]) => `${page}: ${link}`);
    });
  expect(broken).toEqual([]);
});
