import { shuffle } from 'simple-statistics';
import { groupItemsBySkills, selectAnswers, type Dataset } from '../../data/dataset.ts';
import { connectedSkills } from '../../data/qmatrix.ts';
import { checkNumber, InputError } from '../../text/errors.ts';
import { createRandom } from '../../math/random.ts';

/** The three ways in which Xu & Mostow 2014, Section 5 cut their data down. */
export interface Preparation {
  /** Drops steps that need one skill which never appears beside another. */
  readonly dropIsolated?: boolean;
  /** Merges steps that need the same skills. */
  readonly groupSteps?: boolean;
  /** Keeps this many students, drawn at random, and each one's first `steps` answers. */
  readonly subsample?: { readonly students: number; readonly steps: number };
}

export const SUBSAMPLE_RULE = { min: 2, max: 100_000, whole: true } as const;

const SUBSAMPLE_STREAM = 103;

function withoutIsolated(data: Dataset): Dataset {
  const alone = new Set(
    connectedSkills(data.q).flatMap((group) => (group.length > 1 ? [] : group)),
  );
  const kept = selectAnswers(data, (i) => !alone.has(data.q.skillsOf[data.item[i]][0]));
  if (kept.correct.length > 0) return kept;
  throw new InputError(
    'No step needs more than one skill, so dropping isolated steps leaves nothing.',
  );
}

export function prepareAnswers(
  request: Preparation & { readonly data: Dataset; readonly seed: number },
): Dataset {
  const { dropIsolated, groupSteps, subsample, seed } = request;
  const linked = dropIsolated ? withoutIsolated(request.data) : request.data;
  const data = groupSteps ? groupItemsBySkills(linked) : linked;
  if (!subsample) return data;
  const students = checkNumber(
    'The number of students to keep',
    subsample.students,
    SUBSAMPLE_RULE,
  );
  const steps = checkNumber('The number of steps to keep', subsample.steps, SUBSAMPLE_RULE);
  const order = shuffle([...data.students.keys()], createRandom(seed, SUBSAMPLE_STREAM));
  const chosen = new Set(order.slice(0, students));
  return selectAnswers(
    data,
    (i, student) => chosen.has(student) && i - data.start[student] < steps,
  );
}
