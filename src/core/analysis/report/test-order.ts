/** The answers to one test have no order, so they are put in one that the file's layout cannot affect. */
import type { Dataset } from '../../data/dataset.ts';
import { gather, gatherBytes, indices, positionsIn } from '../../data/indices.ts';
import { naturalOrder } from '../../text/wording.ts';

const ranksOf = (names: readonly string[]): Int32Array =>
  positionsIn(naturalOrder(names), names.length);

/** The same answers, with each student's sorted by the rank of their items: by default, that of the items' names. */
export function sortAnswers(
  data: Dataset,
  rank: ArrayLike<number> = ranksOf(data.q.items),
): Dataset {
  const { start, item, correct } = data;
  const order = indices(item.length);
  data.students.forEach((_, n) =>
    order.subarray(start[n], start[n + 1]).sort((i, j) => rank[item[i]] - rank[item[j]] || i - j),
  );
  return { ...data, item: gather(item, order), correct: gatherBytes(correct, order) };
}

/** The same answers, with the students in the order of their names. */
export function sortStudents({ students, groupOf, q, start, item, correct }: Dataset): Dataset {
  const byName = naturalOrder(students);
  const order = new Int32Array(item.length);
  const starts = new Int32Array(start.length);
  byName.forEach((n, at) => {
    starts[at + 1] = starts[at];
    for (let i = start[n]; i < start[n + 1]; i++) order[starts[at + 1]++] = i;
  });
  return {
    students: byName.map((n) => students[n]),
    ...(groupOf && { groupOf: byName.map((n) => groupOf[n]) }),
    q,
    start: starts,
    item: gather(item, order),
    correct: gatherBytes(correct, order),
  };
}

/** The same answers, with students, items and skills all renumbered in the order of their names. */
export function sortByNames(given: Dataset): Dataset {
  const data = sortStudents(sortAnswers(given));
  const { items, skills, skillsOf } = data.q;
  const [byName, skillAt] = [naturalOrder(items), ranksOf(skills)];
  const q = {
    items: byName.map((j) => items[j]),
    skills: naturalOrder(skills).map((k) => skills[k]),
    skillsOf: byName.map((j) => skillsOf[j].map((k) => skillAt[k]).sort((x, y) => x - y)),
  };
  return { ...data, q, item: gather(ranksOf(items), data.item) };
}
