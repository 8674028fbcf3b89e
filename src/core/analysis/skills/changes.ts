/** Edits of a Q-matrix. They go by name, so that each can be accepted without the others. */
import { itemsBySkill, namedQ, type QMatrix } from '../../data/qmatrix.ts';
import { needsOf } from '../../data/retag.ts';
import { count, quoted, quotedList } from '../../text/wording.ts';

type Names = readonly string[];

export type Change =
  | { readonly kind: 'retag'; readonly item: string; readonly add: Names; readonly remove: Names }
  /** `items` leave `skill` for a new one. */
  | { readonly kind: 'split'; readonly skill: string; readonly items: Names; readonly into: string }
  | { readonly kind: 'merge'; readonly skills: Names; readonly into: string };

/** A change that a search has found. */
export type Finding = Change & {
  /** What the answers show, in a sentence or two. */
  readonly evidence: string;
  /** What the search's own model gains by it, on the students searched. */
  readonly logLikelihood: number;
};

/** Makes each item's skills after a change from those before it. */
function rewriter(change: Change): (needs: Names, item: string) => Names {
  if (change.kind === 'merge')
    return (needs) => needs.map((name) => (change.skills.includes(name) ? change.into : name));
  if (change.kind === 'retag') {
    return (needs, item) =>
      item === change.item
        ? [...needs.filter((name) => !change.remove.includes(name)), ...change.add]
        : needs;
  }
  const leaving = new Set(change.items);
  return (needs, item) =>
    needs.map((name) => (name === change.skill && leaving.has(item) ? change.into : name));
}

/** Items keep their places, so answers need no renumbering. A skill is dropped only if this change takes its last item. */
export function applyChange(q: QMatrix, change: Change): QMatrix {
  const rewrite = rewriter(change);
  const needs = q.items.map((item, j) => [...new Set(rewrite(needsOf(q, j), item))]);
  const used = new Set(needs.flat());
  const itemsOf = itemsBySkill(q);
  const kept = q.skills.filter((name, k) => used.has(name) || itemsOf[k].length === 0);
  return namedQ(q.items, needs, [...new Set([...kept, ...used])]);
}

/** The items whose skills differ by name between two Q-matrices of the same items. */
export function changedItems(before: QMatrix, after: QMatrix): number[] {
  return before.items.flatMap((_, j) => {
    const [old, now] = [needsOf(before, j), needsOf(after, j)];
    return old.length === now.length && old.every((name) => now.includes(name)) ? [] : [j];
  });
}

/** False for a change that has been made, that follows one which has not, or that leaves an item no skill. */
export function canApply(q: QMatrix, change: Change): boolean {
  const named =
    change.kind === 'retag' ? change.add : change.kind === 'merge' ? change.skills : [change.skill];
  if (!named.every((name) => q.skills.includes(name))) return false;
  const after = applyChange(q, change);
  return after.skillsOf.every(({ length }) => length > 0) && changedItems(q, after).length > 0;
}

/** `wanted`, or else the first of "wanted (2)", "wanted (3)" and so on that is no skill's name. */
export function freshSkill(q: QMatrix, wanted: string): string {
  let name = wanted;
  for (let n = 2; q.skills.includes(name); n++) name = `${wanted} (${n})`;
  return name;
}

export function describeChange(change: Change): string {
  if (change.kind === 'merge') return `Merge ${change.skills.map(quoted).join(' and ')}`;
  if (change.kind === 'split') {
    const { skill, items, into } = change;
    return `Split ${quoted(skill)}: ${quoted(into)} takes ${count(items.length, 'item')} (${quotedList(items)})`;
  }
  const [item, add, remove] = [[change.item], change.add, change.remove].map((n) => quotedList(n));
  if (!add) return `${item} does not need ${remove}`;
  return remove ? `${item} needs ${add}, not ${remove}` : `${item} also needs ${add}`;
}
