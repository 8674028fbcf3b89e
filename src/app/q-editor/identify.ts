/** Why answers could not identify a Q-matrix's skills, however many students gave them. */
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { twinSkills } from '../../core/models/base/twins.ts';
import type { Model } from '../../core/models/base/model.ts';
import { quotedList } from '../../core/text/wording.ts';

const LEAST_ITEMS = 3;

/** The first group of skills with one column of Q, other than an empty one. */
function firstTwins(q: QMatrix): string[] | undefined {
  const used = new Set(q.skillsOf.flat().map((k) => q.skills[k]));
  return [...twinSkills(q).values()].find((twins) => twins.length > 1 && used.has(twins[0]));
}

/**
 * Gu & Xu's conditions for DINA (arXiv:1711.03174): each skill is needed alone, by three items in
 * all, and has a column of its own without that lone item. Repeated steps meet the last two, so
 * those are for `oneTest` only. A `model` whose steps do not need all their skills is
 * held only to columns that differ. Gives the first reason that applies.
 */
export function whyUnidentified(q: QMatrix, oneTest: boolean, model?: Model): string | undefined {
  const noun = oneTest ? 'item' : 'step';
  const twins = firstTwins(q);
  if (twins) {
    return `${quotedList(twins)} are needed by the very same ${noun}s, so no answer shows which one a student lacks.`;
  }
  if (model && !['product', 'minimum'].includes(model.dimensions.credit)) return undefined;
  const uses = q.skills.map(() => 0);
  for (const k of q.skillsOf.flat()) uses[k]++;
  const loneItem = new Map(q.skillsOf.flatMap((row, j) => (row.length === 1 ? [[row[0], j]] : [])));
  const hidden = q.skills.filter((_, k) => uses[k] > 0 && !loneItem.has(k));
  if (hidden.length > 0) {
    return `No ${noun} needs ${quotedList(hidden)} alone, so a student who lacks another skill fails with or without ${hidden.length > 1 ? 'them' : 'it'}.`;
  }
  if (!oneTest) return undefined;
  const rare = q.skills.filter((_, k) => uses[k] > 0 && uses[k] < LEAST_ITEMS);
  if (rare.length > 0) {
    return `Fewer than ${LEAST_ITEMS} items need ${quotedList(rare)}, so one test cannot tell knowing from guessing.`;
  }
  const near = firstTwins({
    ...q,
    skillsOf: q.skillsOf.filter((row, j) => loneItem.get(row[0]) !== j),
  });
  return near && `But for one item each, ${quotedList(near)} are always needed together.`;
}
