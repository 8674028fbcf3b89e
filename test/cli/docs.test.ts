import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readParameters, textFile } from '../../src/core/index.ts';
import { runModule, scratchCli } from '../support/cli.ts';

const root = new URL('../../', import.meta.url);
const blocks = (page: string, language: string) =>
  [
    ...readFileSync(new URL(page, root), 'utf8').matchAll(
      new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'),
    ),
  ].map(([, code]) => code);

/** A documented number is exact, unless it ends in "…", which marks where its digits are cut. */
function writtenLike(documented: string, value: unknown): string {
  if (typeof value !== 'number') return String(value);
  const full = String(Number(value.toPrecision(12)));
  return /\d…$/.test(documented) ? `${full.slice(0, documented.length - 1)}…` : full;
}

const { output, save } = scratchCli();

test.each(blocks('docs/library.md', 'js').map((code, at) => [at + 1, code] as const))(
  'library sample %d prints its documented values, from the built package',
  (_, code) => {
    // Each console.log becomes one line, to be set beside the comment that follows it.
    const asJson = 'console.log = (...all) => process.stdout.write(JSON.stringify(all) + "\\n");';
    const printed = runModule(`${asJson}\n${code}`).trim().split('\n');
    const documented = [...code.matchAll(/console\.log\(.*?(?: \/\/ (.*))?$/gm)];
    expect(printed).toHaveLength(documented.length);
    documented.forEach(([line, comment = ''], at) => {
      const values = JSON.parse(printed[at]).flat();
      const wanted = comment.split(':')[0].split(', ');
      expect(values, line).toHaveLength(wanted.length);
      expect(
        values.map((value, i) => writtenLike(wanted[i], value)),
        line,
      ).toEqual(wanted);
    });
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

function anchorsIn(page: URL): string[] {
  return Array.from(readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm), ([, heading]) =>
    `#${heading.toLowerCase().replace(/[^\w -]/g, '')}`.replaceAll(' ', '-'),
  );
}

test('every link between the docs leads to a file, and to a heading that it has', () => {
  const pages = [
    'README.md',
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    ...readdirSync(new URL('docs', root), { recursive: true }).map(
      (name) => `docs/${String(name)}`,
    ),
  ];
  const leadsSomewhere = (to: URL): boolean =>
    existsSync(to) && (!to.hash || anchorsIn(to).includes(to.hash));
  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) => {
      const url = new URL(page, root);
      const links = [...readFileSync(url, 'utf8').matchAll(/\]\((?!https?:)([^)]+)/g)];
      return links
        .filter(([, link]) => !leadsSomewhere(new URL(link, url)))
        .map(([, link]) => `${page}: ${link}`);
    });
  expect(broken).toEqual([]);
});
