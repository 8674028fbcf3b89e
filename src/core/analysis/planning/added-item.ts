/** Which one more item, answered by every student, would narrow a value most. */
import { toParameters } from '../../inference/parameters.ts';
import { largest } from '../../math/vectors.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { studyOf, type StudyDesign, type TrueValue } from './design.ts';
import type { Extra, informationOf } from './information.ts';
import { analyticErrors, sampleSize, type Precision } from './precision.ts';

type Tasks = { informationOf: typeof informationOf };
type Named = Pick<TrueValue, 'name' | 'of'>;

export interface Addition {
  /** The names of the skills that it needs. */
  readonly skills: readonly string[];
  /** The item whose true values it has. Without one, it has the mean of theirs. */
  readonly like?: string;
  /** Whether it is that very item once more, and so brings no new values to estimate. */
  readonly again?: boolean;
  /** Whether it comes before the student's other items, or after them. */
  readonly first: boolean;
}

export interface Advice {
  /** The value's error as the design stands, from the same simulated students as the additions'. */
  readonly unitSd: number;
  /** The few most promising, best first. */
  readonly additions: readonly (Addition & { readonly unitSd: number })[];
}

/** At most so many items are copied, and so many candidates are worked out in full. */
const MOST = { copies: 20, finalists: 3 };
const EFFORT = { screen: 0.1, final: 0.4 };

function candidatesFor(design: StudyDesign, target: TrueValue): Addition[] {
  const { q } = design;
  const { model, values } = studyOf(design);
  const skillsOf = (item: number): string[] => q.skillsOf[item].map((k) => q.skills[k]);
  const own = target.per === 'item' ? q.items.indexOf(target.of) : -1;
  const focus = own < 0 ? [target.of] : skillsOf(own);
  const near = (skills: readonly string[]): number => Number(skills.some((k) => focus.includes(k)));
  const byItem = values.some(({ per }) => per.includes('item'));
  const copies = q.items.map((like, item) => ({ skills: skillsOf(item), ...(byItem && { like }) }));
  const alone = q.skills
    .filter((skill) => !copies.some(({ skills }) => skills.length === 1 && skills[0] === skill))
    .map((skill) => ({ skills: [skill] }));
  const kinds = [...new Map([...alone, ...copies].map((c) => [JSON.stringify(c), c])).values()]
    .toSorted((a, b) => near(b.skills) - near(a.skills))
    .slice(0, MOST.copies);
  const again = own < 0 ? [] : [{ skills: focus, like: target.of, again: true }];
  const places = model.dimensions.time === 'static' ? [false] : [false, true];
  return [...again, ...kinds].flatMap((kind) => places.map((first) => ({ ...kind, first })));
}

/** The design in which the addition is an item, and that item. Students draw only the old ones. */
function withAddition(
  design: StudyDesign,
  { skills, like, again, first }: Addition,
): { design: StudyDesign; extra: Extra } {
  const { q } = design;
  if (again) return { design, extra: { item: q.items.indexOf(String(like)), first } };
  let added = 'new';
  while (q.items.includes(added)) added += '+';
  const { values } = studyOf(design);
  const copied = values.filter(({ per, of }) => per === 'item' && of === like);
  return {
    design: {
      ...design,
      parameters: toParameters([...values, ...copied.map((value) => ({ ...value, of: added }))]),
      q: {
        ...q,
        items: [...q.items, added],
        skillsOf: [...q.skillsOf, skills.map((skill) => q.skills.indexOf(skill))],
      },
    },
    extra: { item: q.items.length, first, drawnFrom: q.items.length },
  };
}

/** I⁻¹e for the jth value, scaled to a largest entry of 1: the direction in which its estimate errs. */
function directionOf(covariance: Float64Array, j: number): Float64Array {
  const size = Math.sqrt(covariance.length);
  const row = covariance.subarray(j * size, (j + 1) * size);
  const most = largest(row);
  return row.map((entry) => entry / most);
}

/**
 * A value's variance is e′I⁻¹e, so to first order more information ΔI lowers it by d′ΔId, where
 * d = I⁻¹e. That one direction ranks the candidates cheaply, and the best are then worked out in full.
 */
export async function adviseItem(
  design: StudyDesign,
  { values, covariance }: Precision,
  { seed = 1, ...target }: Named & { readonly seed?: number },
  runner: Runner,
  report: Report = () => {},
): Promise<Advice> {
  const placeIn = (list: readonly Named[], { name, of }: Named): number =>
    list.findIndex((value) => value.name === name && value.of === of);
  const j = placeIn(values, target);
  const direction = covariance && directionOf(covariance, j);
  const students = sampleSize(studyOf(design), EFFORT.screen);
  const screened = candidatesFor(design, values[j]).map(async (addition) => {
    if (!direction) return { addition, gain: 0 };
    const added = withAddition(design, addition);
    const along = studyOf(added.design).values.map(
      (value) => direction[placeIn(values, value)] ?? 0,
    );
    const sample = { ...added, along, seed, from: 0, to: students };
    const [gain] = await withTasks<Tasks>(runner).run('informationOf', sample);
    return { addition, gain };
  });
  const kindOf = ({ skills, like, again }: Addition): string =>
    JSON.stringify([skills, like, again]);
  const finalists = (await Promise.all(screened))
    .toSorted((a, b) => b.gain - a.gain)
    .filter(
      ({ addition }, i, all) => all.findIndex((c) => kindOf(c.addition) === kindOf(addition)) === i,
    )
    .slice(0, MOST.finalists);
  let done = 1;
  const options = { seed, students: sampleSize(studyOf(design), EFFORT.final) };
  const errorWith = async (added: { design: StudyDesign; extra?: Extra }): Promise<number> => {
    const found = await analyticErrors(added.design, runner, { ...options, extra: added.extra });
    report(++done / (finalists.length + 2));
    return found.values[placeIn(found.values, target)].unitSd;
  };
  const [unitSd, ...errors] = await Promise.all(
    [{ design }, ...finalists.map(({ addition }) => withAddition(design, addition))].map(errorWith),
  );
  const additions = finalists.map(({ addition }, i) => ({ ...addition, unitSd: errors[i] }));
  return { unitSd, additions: additions.toSorted((a, b) => a.unitSd - b.unitSd || 0) };
}
