import katex from 'katex';
import 'katex/dist/katex.min.css';
import type { ReactElement } from 'react';

export default function Typeset({ tex }: { readonly tex: string }): ReactElement {
  const html = { __html: katex.renderToString(tex, { displayMode: true }) };
  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it must scroll by keyboard
  return <div className="formula" tabIndex={0} dangerouslySetInnerHTML={html} />;
}
