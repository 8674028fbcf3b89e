/** A Vite plugin that puts the README and `docs` beside the built page, as HTML. */
import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';

const STYLE = `
:root { color-scheme: light dark }
body { max-width: 54rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.6 system-ui, sans-serif }
img { max-width: 100% }
pre, table { display: block; overflow-x: auto }
pre { padding: 1rem; background: #8882; border-radius: 0.5rem }
code { font-size: 0.875em }
table { border-collapse: collapse; font-size: 0.9em }
td, th { padding: 0.3rem 0.6rem; border-bottom: 1px solid #8886; vertical-align: top }
th:not([align]) { text-align: left }`;

const marked = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === 'link') token.href = token.href.replace(/^([^:]*)\.md(?=#|$)/, '$1.html');
  },
});

function pageOf(path: string): string {
  const body = marked.parse(readFileSync(path, 'utf8'), { async: false });
  const up = '../'.repeat(path.split('/').length);
  return `<!doctype html><html lang="en-GB"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="${up}icon.svg">
<title>${/<h1.*?>(.*?)</.exec(body)?.[1]} · BKT Playground</title><style>${STYLE}</style>
<nav><a href="${up}index.html">The playground</a> · <a href="${up}manual/README.html">The manual</a></nav>
<main>${body}</main></html>`;
}

export const manual: Plugin = {
  name: 'manual',
  generateBundle() {
    const docs = readdirSync('docs', { recursive: true, encoding: 'utf8' });
    const paths = docs.map((path) => `docs/${path.replaceAll('\\', '/')}`);
    for (const path of ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...paths]) {
      const fileName = `manual/${path.replace(/\.md$/, '.html')}`;
      if (path.endsWith('.md')) this.emitFile({ type: 'asset', fileName, source: pageOf(path) });
      if (path.endsWith('.png'))
        this.emitFile({ type: 'asset', fileName, source: readFileSync(path) });
    }
  },
};
