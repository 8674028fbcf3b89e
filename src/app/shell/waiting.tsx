import type { ReactElement } from 'react';

/** What stands in a view's place until it has loaded. */
export function waiting(failure?: ReactElement): ReactElement {
  if (failure) return <div className="view-failure">{failure}</div>;
  return <progress className="view-loading" aria-label="Loading the view" />;
}
