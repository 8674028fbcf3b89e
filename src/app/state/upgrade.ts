/** Settings of earlier formats, in today's terms. The lists here are facts of those formats. */

/** In version 1 these were fitted by MCMC unless the settings said otherwise. */
const SAMPLED_IN_VERSION_1 = ['hot-dina', 'hot-nida', 'ho-kt', 'kt-dina', 'kt-nida'];

/** Writes out each default of version 1 that the view was showing, and that has since changed. */
export function upgradeVersion1(
  view: string,
  params: ReadonlyMap<string, string>,
): Map<string, string> {
  const defaults: [string, string][] = [];
  const fits = view === 'recover' || view === 'your-data';
  if (fits && SAMPLED_IN_VERSION_1.includes(params.get('model') ?? '')) {
    defaults.push(['method', 'mcmc']);
  }
  if (view === 'hot-dina') defaults.push(['tab', 'evaluation']);
  if (view === 'your-data') defaults.push(['tab', 'fit'], ['example', 'log']);
  if (view === 'your-data' && !params.has('model'))
    defaults.push(['model', 'kt'], ['as', 'practice']);
  return new Map([...defaults, ...params]);
}

/** The keys of Sample size that only "What error costs" used, and those that it did not use. */
const COST_ONLY = /^(threshold|earlyWeight|extraWeight)$/;
const NOT_COST =
  /^(largeReplicates|students|largest|parameter|source|margin|confidence|(prior|learn|guess|slip)(From|To))$/;

/** "What error costs" was a tab of Sample size in version 1, and is one of Tutor now. */
export function movedSinceVersion1(
  view: string,
  params: ReadonlyMap<string, string>,
): { view: string; params: ReadonlyMap<string, string> } {
  if (view !== 'sample-size') return { view, params };
  const [home, dropped] = params.get('tab') === 'cost' ? ['tutor', NOT_COST] : [view, COST_ONLY];
  return { view: home, params: new Map([...params].filter(([key]) => !dropped.test(key))) };
}
