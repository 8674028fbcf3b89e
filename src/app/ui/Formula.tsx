import { onDemand } from './on-demand.tsx';

/** A formula in TeX. KaTeX is loaded when the first one is shown. */
export const Formula = onDemand(
  () => import('./Typeset.tsx'),
  (failure) => failure ?? <span className="muted">…</span>,
);
