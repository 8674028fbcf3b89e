import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const CORE = join(import.meta.dirname, '../src/core');

/** Each folder of `core`, with the other folders that its files import. */
function importedFolders() {
  const edges = new Map<string, Set<string>>();
  for (const file of readdirSync(CORE, { recursive: true, encoding: 'utf8' })) {
    const folder = dirname(file);
    // The entry imports everything.
    if (!file.endsWith('.ts') || file === 'index.ts') continue;
    const paths = readFileSync(join(CORE, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+)'/g);
    const folders = Array.from(paths, ([, path]) => dirname(join(folder, path)));
    const all = [...(edges.get(folder) ?? []), ...folders];
    edges.set(folder, new Set(all.filter((other) => other !== folder)));
  }
  return edges;
}

// The linter orders only the top level.
test('no folder of core, at any depth, comes to import itself', () => {
  const edges = importedFolders();
  const inCycles = [...edges].flatMap(([folder, direct]) => {
    const reached = new Set(direct);
    for (const other of reached) for (const next of edges.get(other)) reached.add(next);
    return reached.has(folder) ? [folder] : [];
  });
  expect(edges.get('models/cdm/sampler')).toContain('math');
  expect(inCycles).toEqual([]);
});
