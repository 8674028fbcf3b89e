/**
 * True values belong to steps and skills, and not to their names or places. So each step and skill
 * has an id, which is its name before the first edit, and the settings speak only of ids.
 */
import type { QMatrix } from '../../core/data/qmatrix.ts';
import type { Edit } from '../q-editor/edits.ts';

type Ids = Pick<QMatrix, 'items' | 'skills'>;

export interface EditedQ extends QMatrix {
  /** Absent where the ids are the names. */
  readonly ids?: Ids;
  /** The Q-matrix before its first edit. */
  readonly origin?: QMatrix;
}

export const plainQ = ({ items, skills, skillsOf }: QMatrix): QMatrix => ({
  items,
  skills,
  skillsOf,
});

export const sameQ = (x: QMatrix, y: QMatrix): boolean =>
  JSON.stringify(plainQ(x)) === JSON.stringify(plainQ(y));

/** The Q-matrix with ids in place of names. */
export const byIds = (q: EditedQ): QMatrix => ({ ...plainQ(q), ...q.ids });

/** The result of an edit. A new step or skill gets an id that `settings` do not mention. */
export function edited(before: EditedQ, { q, inPlace }: Edit, settings: unknown): EditedQ {
  const [known, origin] = [byIds(before), before.origin ?? plainQ(before)];
  const taken = JSON.stringify([known, origin, settings]);
  let made = 0;
  const freshId = (): string => (taken.includes(`#${++made}`) ? freshId() : `#${made}`);
  const idsOf = (side: keyof Ids): string[] =>
    q[side].map((name, at) => known[side][inPlace ? at : before[side].indexOf(name)] ?? freshId());
  const ids = { items: idsOf('items'), skills: idsOf('skills') };
  const renamed = !sameQ(q, { ...q, ...ids });
  return {
    ...plainQ(q),
    ...(renamed && { ids }),
    ...((renamed || !sameQ(q, origin)) && { origin }),
  };
}

type Name = string | number;
type Names = Readonly<Record<keyof Ids, readonly Name[]>>;
type Stored = Names & { readonly ids?: Names; readonly origin?: Names };

function respelt(
  own: Names | undefined,
  among: Names,
  spell: (name: Name, all: readonly Name[]) => Name,
): Names | undefined {
  const side = (key: keyof Ids): Name[] => own?.[key].map((name) => spell(name, among[key])) ?? [];
  return own && { ...own, items: side('items'), skills: side('skills') };
}

const placeOf = (name: Name, all: readonly Name[]): Name =>
  all.includes(name) ? all.indexOf(name) : name;
const nameAt = (place: Name, all: readonly Name[]): Name =>
  typeof place === 'number' ? all[place] : place;

/** For a link, with each name written once. A repeat becomes its place among the names, or in `origin` among the ids. */
export const packed = (q: EditedQ): Stored => ({
  ...q,
  ids: respelt(q.ids, q, placeOf),
  origin: respelt(q.origin, q.ids ?? q, placeOf),
});

export function unpacked(q: Stored): Stored {
  const ids = respelt(q.ids, q, nameAt);
  const origin = respelt(q.origin, ids ?? q, nameAt);
  return { ...q, ...(ids && { ids }), ...(origin && { origin }) };
}
