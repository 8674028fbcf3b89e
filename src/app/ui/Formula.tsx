import { lazy, Suspense, type ReactElement } from 'react';

const Typeset = lazy(() => import('./Typeset.tsx'));

/** A formula in TeX. KaTeX is loaded when the first one is shown. */
export function Formula({ tex }: { readonly tex: string }): ReactElement {
  return (
    <Suspense fallback={<span className="muted">…</span>}>
      <Typeset tex={tex} />
    </Suspense>
  );
}
