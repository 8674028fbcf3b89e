import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { findModel } from '../../src/core/models/catalogue.ts';
import { VARIANTS } from './support.ts';

const DOMAINS = { probability: [0, 1], positive: [0, Infinity], real: [-Infinity, Infinity] };
const tokens = readFileSync(new URL('../../src/app/styles/tokens.css', import.meta.url), 'utf8');

it.each(VARIANTS)('the parameters of $label describe themselves consistently', (entry) => {
  const specs = findModel(entry.model).parameters(entry.switches);
  for (const { name, scale, domain, colour } of specs) {
    expect(domain, name).toEqual(DOMAINS[scale]);
    expect(tokens).toContain(`--${colour}:`);
  }
  for (const { name, partner } of specs) {
    const other = specs.find((spec) => spec.name === partner);
    expect(other?.partner ?? name).toBe(name);
  }
});

it('drift and wander have colours that no other parameter has', () => {
  const specs = VARIANTS.flatMap(({ model, switches }) => findModel(model).parameters(switches));
  for (const name of ['drift', 'wander']) {
    const own = specs.find((spec) => spec.name === name)?.colour;
    const sharing = specs.filter(({ colour }) => colour === own).map((spec) => spec.name);
    expect(new Set(sharing)).toEqual(new Set([name]));
  }
});
